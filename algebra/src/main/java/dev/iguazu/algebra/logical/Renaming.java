package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinGraph.Attachment;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.WindowCall;
import java.util.List;
import java.util.function.UnaryOperator;

/** Replaces columns by others throughout a tree, wherever they are made or read. */
public record Renaming(UnaryOperator<Column> function) {
  public Relation apply(Relation tree) {
    return Trees.mapOperators(tree, operator -> fields(operator.mapScalars(this::scalar)));
  }

  private Scalar scalar(Scalar scalar) {
    return scalar instanceof Column column
        ? function.apply(column)
        : scalar.mapOperands(this::scalar);
  }

  /** Renames the columns that an operator names outside its expressions. */
  private Relation fields(Relation operator) {
    return switch (operator) {
      case Scan s -> new Scan(s.read().renamed(function), s.alias(), s.conditions());
      case ConstantRows constant -> new ConstantRows(list(constant.fields()), constant.rows());
      case CommonTableScan scan -> new CommonTableScan(scan.table(), list(scan.fields()));
      case BufferScan scan -> new BufferScan(scan.buffer(), list(scan.fields()));
      case Placeholder placeholder ->
          throw new IllegalArgumentException("a group cannot be renamed");
      case Filter filter -> filter;
      case Project p ->
          new Project(
              p.input(),
              each(p.assignments(), a -> new Assignment(function.apply(a.column()), a.value())));
      case Join join -> join(join);
      case LateralJoin lateral -> new LateralJoin(join(lateral.join()));
      case JoinGraph graph ->
          graph
              .withAttachments(
                  each(
                      graph.attachments(),
                      a -> new Attachment(a.input(), type(a.type()), a.conditions())))
              .withEquivalences(each(graph.equivalences(), this::set))
              .withColumns(set(graph.columns()));
      case Aggregate a ->
          new Aggregate(a.input(), list(a.keys()), each(a.calls(), this::aggregate));
      case GroupingSets s ->
          new GroupingSets(
              s.input(),
              list(s.keys()),
              list(s.keyFields()),
              each(s.sets(), this::list),
              each(s.calls(), this::aggregate),
              function.apply(s.setNumber()));
      case Window w ->
          new Window(
              w.input(),
              list(w.partition()),
              ordering(w.ordering()),
              each(w.calls(), this::window));
      case Limit limit ->
          new Limit(limit.input(), ordering(limit.ordering()), limit.offset(), limit.count());
      case Series s ->
          new Series(s.input(), function.apply(s.column()), s.start(), s.stop(), s.step());
      case CustomRelation c ->
          new CustomRelation(c.kind(), c.inputs(), c.arguments(), list(c.added()));
      case UnionAll union ->
          new UnionAll(each(union.branches(), this::branch), list(union.fields()));
      case SetOperation set ->
          new SetOperation(set.kind(), set.all(), branch(set.left()), branch(set.right()));
      case Recursion r ->
          new Recursion(
              r.buffer(), branch(r.anchor()), branch(r.step()), list(r.fields()), r.distinct());
    };
  }

  private Join join(Join join) {
    return new Join(type(join.type()), join.left(), join.right(), join.conditions());
  }

  private JoinType type(JoinType type) {
    return type.mark() == null
        ? type
        : new JoinType(type.kind(), type.test(), function.apply(type.mark()));
  }

  private AggregateCall aggregate(AggregateCall call) {
    return new AggregateCall(
        function.apply(call.column()),
        call.kind(),
        call.arguments(),
        call.distinct(),
        ordering(call.ordering()));
  }

  private WindowCall window(WindowCall call) {
    return new WindowCall(
        function.apply(call.column()),
        call.function(),
        call.arguments(),
        call.distinct(),
        call.frame());
  }

  private Branch branch(Branch branch) {
    return new Branch(branch.relation(), list(branch.fields()));
  }

  private Ordering ordering(Ordering ordering) {
    return new Ordering(
        each(
            ordering.keys(),
            key -> new SortKey(function.apply(key.column()), key.descending(), key.nullsFirst())));
  }

  private ColumnSet set(ColumnSet columns) {
    return ColumnSet.of(list(List.copyOf(columns)));
  }

  private List<Column> list(List<Column> columns) {
    return each(columns, function);
  }

  private static <T> List<T> each(List<T> parts, UnaryOperator<T> mapping) {
    return Lists.mapKeepingIdentity(parts, mapping);
  }
}
