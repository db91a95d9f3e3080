package dev.iguazu.planner;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.physical.Profile;
import dev.iguazu.sql.SqlText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws a plan as a tree, with estimated rows and cost in columns on its left. */
final class PlanText {
  /** The most characters of one clause. JSON has the full text. */
  private static final int CLAUSE_WIDTH = 100;

  /** Lines stop moving right at this depth, or a plan's text would grow with its square. */
  private static final int MAX_DRAWN_DEPTH = 64;

  private static final double LARGEST_IN_FULL = 1e12;
  private static final double NOTABLE_ERROR = 1.05;

  private record Pending(PlanNode node, int depth, String branch, String indent) {}

  private record Line(List<String> figures, String operator) {}

  private PlanText() {}

  static String of(PlanNode root, boolean withRules) {
    return draw(
        root,
        List.of("rows", "cost"),
        node -> List.of(number(node.rows()), number(node.cost())),
        node -> withRules ? "  " + node.madeBy() : "");
  }

  static String of(Profile profile) {
    PlanNode worst = profile.worstEstimated();
    double error = profile.errorOf(worst);
    String mark =
        error < NOTABLE_ERROR
            ? ""
            : String.format(
                Locale.ROOT,
                "  ◀ worst estimate: %,.1f times too %s",
                error,
                worst.rows() > (double) profile.of(worst).rows() ? "high" : "low");
    return draw(
        profile.root(),
        List.of("estimated", "actual", "ms"),
        node -> {
          Profile.Actual actual = profile.of(node);
          return List.of(
              number(node.rows()),
              String.format(Locale.ROOT, actual.isWhole() ? "%,d" : "(%,d)", actual.rows()),
              String.format(Locale.ROOT, "%,.2f", actual.time().toNanos() / 1e6));
        },
        node -> Lists.same(node, worst) ? mark : "");
  }

  private static String draw(
      PlanNode root,
      List<String> headings,
      Function<PlanNode, List<String>> figures,
      Function<PlanNode, String> remark) {
    List<Line> lines = new ArrayList<>(List.of(new Line(headings, "operator")));
    Deque<Pending> stack = new ArrayDeque<>(List.of(new Pending(root, 0, "", "")));
    while (!stack.isEmpty()) {
      Pending next = stack.pop();
      PlanNode node = next.node;
      lines.add(
          new Line(
              figures.apply(node), next.branch + describe(node.operator()) + remark.apply(node)));
      for (int i = node.inputs().size() - 1; i >= 0; i--) {
        stack.push(below(next, node.inputs().get(i), i == node.inputs().size() - 1));
      }
    }
    String format =
        IntStream.range(0, headings.size())
            .map(column ->
                lines.stream()
                    .mapToInt(line -> line.figures.get(column).length())
                    .max()
                    .orElseThrow())
            .mapToObj(width -> "%" + width + "s  ")
            .collect(Collectors.joining());
    return lines.stream()
        .map(line -> format.formatted(line.figures.toArray()) + line.operator)
        .collect(Collectors.joining("\n"));
  }

  private static Pending below(Pending parent, PlanNode input, boolean last) {
    int depth = parent.depth + 1;
    return depth > MAX_DRAWN_DEPTH
        ? new Pending(input, depth, parent.indent + "[depth " + depth + "] ", parent.indent)
        : new Pending(
            input,
            depth,
            parent.indent + (last ? "└─ " : "├─ "),
            parent.indent + (last ? "   " : "│  "));
  }

  private static String describe(PhysicalOperator operator) {
    OperatorDescription description = OperatorDescription.of(operator);
    StringJoiner text = new StringJoiner(" ").add(description.name());
    if (operator instanceof PhysicalOperator.TableScan scan) {
      text.add(SqlText.name(scan.table().name()));
      if (!scan.alias().equals(scan.table().name())) {
        text.add(SqlText.name(scan.alias()));
      }
    }
    if (operator instanceof PhysicalOperator.TableScan scan && scan.pruning() != null) {
      text.add(
          "(%d of %d partitions)"
              .formatted(
                  scan.pruning().kept().size(),
                  requireNonNull(scan.table().layout().partitioning()).partitions().size()));
    }
    description
        .clauses()
        .forEach(clause -> text.add(clause.part().introduction + abbreviate(clause)));
    if (description.limit() != Limit.ALL) {
      text.add("limit " + description.limit());
    }
    if (description.offset() != 0) {
      text.add("offset " + description.offset());
    }
    return escapeControls(text.toString());
  }

  /** Shows as many whole items as fit, and at least the start of the first. */
  private static String abbreviate(OperatorDescription.Clause clause) {
    List<String> items = clause.items();
    String first = items.getFirst();
    StringBuilder text = new StringBuilder(first);
    if (first.codePointCount(0, first.length()) > CLAUSE_WIDTH) {
      text.setLength(first.offsetByCodePoints(0, CLAUSE_WIDTH));
      text.append('…');
    }
    int shown = 1;
    while (shown < items.size() && text.length() + items.get(shown).length() <= CLAUSE_WIDTH) {
      text.append(clause.part().separator).append(items.get(shown++));
    }
    return shown == items.size()
        ? text.toString()
        : text + " (+" + (items.size() - shown) + " more)";
  }

  /** Keeps a query's text from breaking a line or steering a terminal. */
  private static String escapeControls(String text) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (Character.getType(c)) {
        case Character.CONTROL,
            Character.FORMAT,
            Character.LINE_SEPARATOR,
            Character.PARAGRAPH_SEPARATOR ->
            escaped.append(c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\u%04x".formatted((int) c));
        default -> escaped.append(c);
      }
    }
    return escaped.toString();
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, value < LARGEST_IN_FULL ? "%,.0f" : "%.2e", value);
  }
}
