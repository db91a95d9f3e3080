package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinGraph.Attachment;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.WindowCall;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Lists and replaces the expressions inside each kind of operator. */
record OperatorScalars(UnaryOperator<Scalar> function) {
  static List<Scalar> of(Relation operator) {
    return switch (operator) {
      case Scan scan -> scan.conditions();
      case Leaf leaf -> List.of();
      case Filter filter -> filter.conditions();
      case Project project -> Lists.map(project.assignments(), Assignment::value);
      case Join join -> join.type().scalarsWith(join.conditions());
      case LateralJoin lateral -> of(lateral.join());
      case JoinGraph graph -> {
        List<Scalar> scalars = new ArrayList<>(graph.conditions());
        graph.equivalences().forEach(scalars::addAll);
        graph.attachments().forEach(attachment -> scalars.addAll(attachment.scalars()));
        yield scalars;
      }
      case Aggregate groups ->
          Lists.concatenate(groups.keys(), AggregateCall.argumentsOf(groups.calls()));
      case GroupingSets sets ->
          Lists.concatenate(sets.keys(), AggregateCall.argumentsOf(sets.calls()));
      case Window window ->
          WindowCall.scalarsOf(window.partition(), window.ordering(), window.calls());
      case Limit limit -> List.copyOf(limit.ordering().columns());
      case CustomRelation custom -> custom.arguments();
      case Series series -> List.of(series.start(), series.stop(), series.step());
      case UnionAll union ->
          union.branches().stream().<Scalar>flatMap(b -> b.fields().stream()).toList();
      case SetOperation set -> Lists.concatenate(set.left().fields(), set.right().fields());
      case Recursion loop -> Lists.concatenate(loop.anchor().fields(), loop.step().fields());
    };
  }

  /** Returns at least the columns that an operator has and its inputs have not, without a walk. */
  static Collection<Column> definedBy(Relation operator) {
    return switch (operator) {
      case Join join -> Stream.ofNullable(join.type().mark()).toList();
      case LateralJoin lateral -> definedBy(lateral.join());
      case JoinGraph graph ->
          graph.attachments().stream().flatMap(a -> Stream.ofNullable(a.type().mark())).toList();
      case Window window -> Lists.map(window.calls(), WindowCall::column);
      case Series series -> List.of(series.column());
      case CustomRelation custom -> custom.added();
      case Filter filter -> List.of();
      case Limit limit -> List.of();
      default -> operator.columns();
    };
  }

  Relation map(Relation operator) {
    return switch (operator) {
      case Scan scan ->
          Lists.ifChanged(scan, scan.conditions(), this::conditions, scan::withConditions);
      case Filter filter ->
          Lists.<Relation, List<Scalar>>ifChanged(
              filter,
              filter.conditions(),
              this::conditions,
              all -> Filter.over(filter.input(), all));
      case Project project ->
          each(
              project,
              project.assignments(),
              this::assignment,
              all -> new Project(project.input(), all));
      case Join join -> join(join);
      case LateralJoin lateral ->
          Lists.ifChanged(lateral, lateral.join(), this::join, LateralJoin::new);
      case JoinGraph graph -> {
        JoinGraph mapped =
            Lists.ifChanged(graph, graph.conditions(), this::conditions, graph::withConditions);
        yield each(mapped, graph.attachments(), this::attachment, mapped::withAttachments);
      }
      case Aggregate groups ->
          each(
              groups,
              groups.calls(),
              this::call,
              all -> new Aggregate(groups.input(), groups.keys(), all));
      case GroupingSets s ->
          each(
              s,
              s.calls(),
              this::call,
              all ->
                  new GroupingSets(
                      s.input(), s.keys(), s.keyFields(), s.sets(), all, s.setNumber()));
      case Window w ->
          each(
              w,
              w.calls(),
              call -> call.mapScalars(function),
              all -> new Window(w.input(), w.partition(), w.ordering(), all));
      case Series s ->
          each(
              s,
              of(s),
              function,
              all -> new Series(s.input(), s.column(), all.get(0), all.get(1), all.get(2)));
      case CustomRelation c ->
          each(
              c,
              c.arguments(),
              function,
              all -> new CustomRelation(c.kind(), c.inputs(), all, c.added()));
      case Leaf leaf -> leaf;
      case Limit limit -> limit;
      case UnionAll union -> union;
      case SetOperation set -> set;
      case Recursion loop -> loop;
    };
  }

  private List<Scalar> conditions(List<Scalar> conditions) {
    List<Scalar> mapped = Lists.mapKeepingIdentity(conditions, function);
    return Lists.same(mapped, conditions) ? conditions : And.conjuncts(And.of(mapped));
  }

  private Join join(Join join) {
    JoinType type = join.type().mapTest(function);
    List<Scalar> conditions = conditions(join.conditions());
    return Lists.same(type, join.type()) && Lists.same(conditions, join.conditions())
        ? join
        : new Join(type, join.left(), join.right(), conditions);
  }

  private Attachment attachment(Attachment attachment) {
    JoinType type = attachment.type().mapTest(function);
    List<Scalar> conditions = conditions(attachment.conditions());
    return Lists.same(type, attachment.type()) && Lists.same(conditions, attachment.conditions())
        ? attachment
        : new Attachment(attachment.input(), type, conditions);
  }

  private Assignment assignment(Assignment assignment) {
    return Lists.ifChanged(
        assignment, assignment.value(), function, v -> new Assignment(assignment.column(), v));
  }

  private AggregateCall call(AggregateCall call) {
    return each(call, call.arguments(), function, call::withArguments);
  }

  private static <W, P> W each(
      W whole, List<P> parts, UnaryOperator<P> mapping, Function<List<P>, W> rebuild) {
    List<P> mapped = Lists.mapKeepingIdentity(parts, mapping);
    return Lists.same(mapped, parts) ? whole : rebuild.apply(mapped);
  }
}
