package dev.iguazu.planner;

import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.BufferScan;
import dev.iguazu.algebra.logical.CommonTableScan;
import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.CustomRelation;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.GroupingSets;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.logical.LateralJoin;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Placeholder;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.logical.Series;
import dev.iguazu.algebra.logical.SetOperation;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.Subquery;
import dev.iguazu.sql.SqlText;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes logical operators for people, as traces and memo dumps show them. */
final class LogicalText {
  private final Function<Relation, String> nameOfGroup;

  LogicalText(Function<Relation, String> nameOfGroup) {
    this.nameOfGroup = nameOfGroup;
  }

  /** Writes a tree, an operator to a line, with the queries of subqueries below their operator. */
  void writeTree(Relation tree, String indent, StringBuilder out) {
    out.append(indent).append(line(tree)).append('\n');
    for (Relation input : tree.inputs()) {
      writeTree(input, indent + "  ", out);
    }
    for (Subquery subquery : Trees.subqueriesOf(tree.scalars())) {
      out.append(indent).append("  subquery:\n");
      writeTree(subquery.query(), indent + "    ", out);
    }
  }

  /** Describes an operator without its inputs. */
  String line(Relation operator) {
    if (operator instanceof Placeholder group) {
      return nameOfGroup.apply(group);
    }
    String detail =
        switch (operator) {
          case Scan scan ->
              scan.alias()
                  + " ("
                  + list(scan.columns())
                  + ")"
                  + conditions(" where ", scan.conditions());
          case CommonTableScan scan -> scan.table().name();
          case BufferScan scan -> scan.buffer().name();
          case ConstantRows constant ->
              constant.rows().size() + " × (" + list(constant.fields()) + ")";
          case Filter filter -> conditions("", filter.conditions());
          case Project project -> each(project.assignments(), LogicalText::assignment);
          case Join join -> join(join.type(), join.conditions());
          case LateralJoin(Join join) -> join(join.type(), join.conditions());
          case JoinGraph graph -> graph(graph);
          case Aggregate groups ->
              "by (" + list(groups.keys()) + ") " + each(groups.calls(), SqlText::of);
          case GroupingSets sets ->
              each(sets.sets(), set -> "(" + list(set) + ")")
                  + " "
                  + each(sets.calls(), SqlText::of);
          case Window window ->
              "by ("
                  + list(window.partition())
                  + ") order ("
                  + each(window.ordering().keys(), SqlText::of)
                  + ") "
                  + each(window.calls(), call -> SqlText.of(call.column()));
          case Limit limit ->
              (limit.count() == Limit.ALL ? "all" : Long.toString(limit.count()))
                  + " offset "
                  + limit.offset()
                  + " order ("
                  + each(limit.ordering().keys(), SqlText::of)
                  + ")";
          case SetOperation set -> set.kind() + (set.all() ? " ALL" : "");
          case CustomRelation custom -> custom.kind().name() + " " + list(custom.arguments());
          case Series series -> list(series.scalars());
          default -> "(" + list(operator.columns()) + ")";
        };
    return (operator.getClass().getSimpleName() + " " + detail).strip();
  }

  private static String graph(JoinGraph graph) {
    StringJoiner parts = new StringJoiner("; ");
    graph.equivalences().forEach(equal -> parts.add("{" + list(equal) + "}"));
    graph
        .attachments()
        .forEach(each ->
            parts.add("input " + (each.input() + 1) + " " + join(each.type(), each.conditions())));
    return parts + conditions(" where ", graph.conditions());
  }

  private static String join(JoinType type, List<Scalar> conditions) {
    return type.kind() + conditions(" on ", type.scalarsWith(conditions));
  }

  private static String assignment(Assignment assignment) {
    return (assignment.isPassing() ? "" : SqlText.of(assignment.value()) + " AS ")
        + SqlText.of(assignment.column());
  }

  private static String conditions(String introduction, List<Scalar> conditions) {
    return conditions.isEmpty() ? "" : introduction + SqlText.of(And.of(conditions));
  }

  private static String list(Collection<? extends Scalar> scalars) {
    return each(scalars, SqlText::of);
  }

  private static <T> String each(Collection<T> items, Function<T, String> text) {
    return items.stream().map(text).collect(Collectors.joining(", "));
  }
}
