package dev.iguazu.planner;

import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.sql.SqlText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Draws a plan as a tree, with estimated rows and cost in columns on its left. */
final class PlanText {
  /** The most characters of one clause. JSON has the full text. */
  private static final int CLAUSE_WIDTH = 100;

  /** Lines stop moving right at this depth, or a plan's text would grow with its square. */
  private static final int MAX_DRAWN_DEPTH = 64;

  private static final double LARGEST_IN_FULL = 1e12;

  private record Pending(PlanNode node, int depth, String branch, String indent) {}

  private record Line(String rows, String cost, String operator) {}

  private PlanText() {}

  static String of(PlanNode root, boolean withRules) {
    List<Line> lines = new ArrayList<>(List.of(new Line("rows", "cost", "operator")));
    Deque<Pending> stack = new ArrayDeque<>(List.of(new Pending(root, 0, "", "")));
    while (!stack.isEmpty()) {
      Pending next = stack.pop();
      PlanNode node = next.node;
      String rules = withRules ? "  " + node.madeBy() : "";
      lines.add(
          new Line(
              number(node.rows()),
              number(node.cost()),
              next.branch + describe(node.operator()) + rules));
      for (int i = node.inputs().size() - 1; i >= 0; i--) {
        stack.push(below(next, node.inputs().get(i), i == node.inputs().size() - 1));
      }
    }
    int rowsWidth = lines.stream().mapToInt(line -> line.rows.length()).max().orElseThrow();
    int costWidth = lines.stream().mapToInt(line -> line.cost.length()).max().orElseThrow();
    String format = "%" + rowsWidth + "s  %" + costWidth + "s  %s";
    return lines.stream()
        .map(line -> format.formatted(line.rows, line.cost, line.operator))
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
