package dev.iguazu.benchmarks;

import dev.iguazu.algebra.Lists;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.xforms.rule.JoinOrder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs acyclic queries in random connected join orders, beside the order that is chosen. */
final class JoinOrdersSection {
  private static final int ORDERS = 5;
  private static final double NEAR = 2;
  private static final Pattern FROM_LIST = Pattern.compile("(?s)(?<=\\bFROM\\b).*?(?=\\bWHERE\\b)");
  private static final Pattern EQUALITY =
      Pattern.compile("([\\w\"]+)\\.\\w+ *= *([\\w\"]+)\\.\\w+");
  private static final SearchOptions AS_WRITTEN =
      SearchOptions.DEFAULT.withJoinOrder(JoinOrder.QUERY);

  private JoinOrdersSection() {}

  static Markdown run(StoredWorkload workload) throws IOException {
    List<Double> ratios = new ArrayList<>();
    try (LoadedIguazu iguazu = new LoadedIguazu(workload, 2)) {
      iguazu.warmUp();
      Random random = new Random(1);
      workload
          .queries()
          .forEach((name, sql) -> {
            double chosen = millis(iguazu, sql, SearchOptions.DEFAULT);
            for (int order = 0; order < ORDERS; order++) {
              ratios.add(millis(iguazu, shuffled(sql, random), AS_WRITTEN) / chosen);
              if (ratios.getLast() > NEAR) {
                System.err.printf("  %s: %.2f%n", name, ratios.getLast());
              }
            }
          });
    }
    Tail tail = Tail.of(ratios);
    Markdown out = new Markdown();
    out.table("random over chosen", "orders", "within 2x", "median", "95th percentile", "worst");
    out.row(
        workload.title(),
        Markdown.count(ratios.size()),
        Markdown.count(ratios.stream().filter(ratio -> ratio <= NEAR).count()),
        Markdown.ratio(tail.median()),
        Markdown.ratio(tail.p95()),
        Markdown.ratio(tail.worst()));
    return out;
  }

  /** Leaves out planning, of which a given order needs less. */
  private static double millis(LoadedIguazu iguazu, String sql, SearchOptions options) {
    return LeastTimes.toExecute(iguazu.session(), sql, options, LeastTimes.ROUNDS);
  }

  /** Lists the tables so that each but the first has an equality with an earlier one. */
  private static String shuffled(String sql, Random random) {
    MatchResult from = FROM_LIST.matcher(sql).results().findFirst().orElseThrow();
    Set<Set<String>> edges =
        EQUALITY
            .matcher(sql)
            .results()
            .map(each -> Set.of(each.group(1), each.group(2)))
            .collect(Collectors.toSet());
    List<String> left = new ArrayList<>(List.of(from.group().strip().split("\\s*,\\s*", -1)));
    List<String> order = new ArrayList<>();
    while (!left.isEmpty()) {
      String next = left.get(random.nextInt(left.size()));
      if (order.isEmpty()
          || Lists.any(order, earlier -> edges.contains(Set.of(aliasOf(earlier), aliasOf(next))))) {
        left.remove(next);
        order.add(next);
      }
    }
    return sql.substring(0, from.start())
        + " "
        + String.join(", ", order)
        + " "
        + sql.substring(from.end());
  }

  private static String aliasOf(String table) {
    return table.substring(table.lastIndexOf(' ') + 1);
  }
}
