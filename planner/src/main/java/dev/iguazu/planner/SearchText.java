package dev.iguazu.planner;

import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.scheduler.GroupReport;
import dev.iguazu.scheduler.GroupReport.ExpressionReport;
import dev.iguazu.scheduler.JobTimes;
import dev.iguazu.scheduler.SearchCounts;
import dev.iguazu.scheduler.SearchReport;
import dev.iguazu.sql.SqlText;
import dev.iguazu.xforms.RuleLog;
import dev.iguazu.xforms.joinsearch.JoinSpace;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes what a search reported of itself: the firings, the memo and the rules' statistics. */
public final class SearchText {
  private static final int MOST_JOIN_GROUPS = 1000;

  private final StringBuilder out = new StringBuilder();
  private final Map<Relation, Integer> groupNumbers = new HashMap<>();
  private final LogicalText logical = new LogicalText(this::nameOf);

  private SearchText() {}

  /** Returns whole lines, or the empty text if nothing was asked for. */
  public static String of(Plan plan) {
    SearchText text = new SearchText();
    SearchReport report = plan.report();
    report.memo().forEach(group -> text.nameOf(group.group()));
    report.firings().forEach(text::firing);
    report.memo().forEach(text::group);
    if (!report.tallies().isEmpty()) {
      text.tallies(report.tallies(), plan.counts());
      text.times(report.times().within(plan.planningTime()));
    }
    return text.out.toString();
  }

  private String nameOf(Relation group) {
    return "G" + groupNumbers.computeIfAbsent(group, unused -> groupNumbers.size() + 1);
  }

  private void firing(RuleLog.Firing firing) {
    out.append(firing.rule()).append('\n');
    side(firing.input());
    out.append("  =>\n");
    side(firing.output());
    out.append('\n');
  }

  private void side(Object side) {
    switch (side) {
      case Relation tree -> logical.writeTree(tree, "    ", out);
      case PlanNode plan -> out.append(PlanText.of(plan, false).indent(4));
      case PhysicalOperator operator ->
          out.append(OperatorDescription.of(operator).name().indent(4));
      default -> out.append(side.toString().indent(4));
    }
  }

  private void group(GroupReport group) {
    line(
        "%s: %,.0f rows; claimed: %s", nameOf(group.group()), group.rows(), names(group.claimed()));
    for (ExpressionReport expression : group.expressions()) {
      String inputs =
          expression.operator().inputs().stream()
              .map(input -> " " + nameOf(input))
              .collect(Collectors.joining());
      line("  %s%s", logical.line(expression.operator()), inputs.isEmpty() ? "" : " over" + inputs);
      if (!expression.madeBy().isEmpty() || !expression.claimed().isEmpty()) {
        line(
            "    made by: %s; claimed: %s",
            names(expression.madeBy()), names(expression.claimed()));
      }
      expression.joins().stream().limit(MOST_JOIN_GROUPS).forEach(this::joinGroup);
      if (expression.joins().size() > MOST_JOIN_GROUPS) {
        line("    and %,d larger joins", expression.joins().size() - MOST_JOIN_GROUPS);
      }
    }
    group.winners().entrySet().stream()
        .map(SearchText::winner)
        .sorted()
        .forEach(winner -> line("  %s", winner));
    out.append('\n');
  }

  private void joinGroup(JoinSpace.Summary join) {
    String winner =
        Double.isFinite(join.cost())
            ? String.format(Locale.ROOT, "%s, cost %,.0f", join.winner(), join.cost())
            : "none";
    line(
        "    %s: %,.0f rows; claimed: %s; winner: %s",
        join.relations(), join.rows(), names(join.claimed()), winner);
  }

  private static String winner(Map.Entry<Ordering, PlanNode> winner) {
    Ordering order = winner.getKey();
    return String.format(
        Locale.ROOT,
        "winner in %s: %s, cost %,.0f",
        order.isAny()
            ? "any order"
            : order.keys().stream()
                .map(SqlText::of)
                .collect(Collectors.joining(", ", "order (", ")")),
        OperatorDescription.of(winner.getValue().operator()).name(),
        winner.getValue().cost());
  }

  private void times(JobTimes times) {
    line(
        "work %,.2f ms, critical path %,.2f ms; modelled speed-up %.1fx on 16 cores, %.1fx on 64",
        times.work().toNanos() / 1e6,
        times.criticalPath().toNanos() / 1e6,
        times.speedUpOn(16),
        times.speedUpOn(64));
  }

  private void tallies(List<RuleLog.Tally> tallies, SearchCounts counts) {
    int width = tallies.stream().mapToInt(tally -> tally.rule().length()).max().orElseThrow();
    line(
        "%-10s  %-" + width + "s  %8s  %10s  %12s  %8s  %9s",
        "stage",
        "rule",
        "calls",
        "bindings",
        "alternatives",
        "skipped",
        "ms");
    tallies.stream()
        .collect(
            Collectors.groupingBy(RuleLog.Tally::stage, LinkedHashMap::new, Collectors.toList()))
        .forEach((stage, ofStage) -> {
          RuleLog.Tally total = new RuleLog.Tally(stage, "(all)", 0, 0, 0, 0, Duration.ZERO);
          for (RuleLog.Tally tally : ofStage) {
            tally(tally, width);
            total = total.plus(tally);
          }
          tally(total, width);
        });
    line(
        "memo: %,d groups, %,d expressions, %,d join pairs",
        counts.groups(), counts.expressions(), counts.joinPairs());
  }

  private void tally(RuleLog.Tally t, int width) {
    line(
        "%-10s  %-" + width + "s  %,8d  %,10d  %,12d  %,8d  %9.3f",
        t.stage(),
        t.rule(),
        t.calls(),
        t.bindings(),
        t.alternatives(),
        t.skipped(),
        t.time().toNanos() / 1e6);
  }

  private static String names(List<String> rules) {
    return rules.isEmpty() ? "none" : String.join(", ", rules);
  }

  @SuppressWarnings("AnnotateFormatMethod") // Some formats are built for the width of a column.
  private void line(String format, Object... values) {
    out.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
