package dev.iguazu.xforms.subquery;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.BufferScan;
import dev.iguazu.algebra.logical.CustomRelation;
import dev.iguazu.algebra.logical.Fallibility;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.logical.LateralJoin;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Recursion;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Series;
import dev.iguazu.algebra.logical.SetOperation;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.logical.UnionAll;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.ForeignType;
import dev.iguazu.xforms.Copies;
import dev.iguazu.xforms.scalar.FactorDisjunctions;
import dev.iguazu.xforms.subquery.Domain.Bound;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Lifts the correlation out of the right side of one lateral join. Outer joins are done before the
 * ones nested in them, so a left side never reads an outer row itself, and work stays linear in the
 * depth of nesting.
 */
final class Decorrelation {
  private final Copies copies;
  private final Domain domain;
  // What the conditions that may fail read, as a HAVING reads aggregates.
  private final ColumnSet testedFallibly;

  private Decorrelation(Join join, Copies copies) {
    this.copies = copies;
    this.domain = new Domain(join.left(), join.right().outerColumns(), copies);
    this.testedFallibly =
        ColumnSet.readBy(
            Trees.operatorsOfLowered(join.right()).stream()
                .filter(operator -> operator instanceof Filter || operator instanceof Join)
                .flatMap(operator -> operator.scalars().stream())
                .filter(condition -> !Fallibility.neverFails(condition))
                .toList());
  }

  /** Returns a tree without lateral joins, given one that reads no outer row. */
  static Relation all(Relation tree, Copies copies) {
    return unnested(tree, copies).relation();
  }

  private static Unnested unnested(Relation tree, Copies copies) {
    return switch (tree) {
      case LateralJoin(Join join) -> {
        ColumnSet read = join.right().outerColumns().union(ColumnSet.readBy(join.scalars()));
        Unnested left = unnested(join.left(), copies).providing(read);
        Unnested joined = unnest(join.withInputs(List.of(left.rows(), join.right())), copies);
        yield new Unnested(joined.rows(), Lists.concatenate(left.pending(), joined.pending()));
      }
      case Filter filter -> unnested(filter.input(), copies).filtered(filter.conditions());
      default -> new Unnested(tree.mapInputs(input -> all(input, copies)));
    };
  }

  /**
   * Outer values that are equal yet differ, as 0 and -0 do, are passed as text to keep them apart.
   */
  private static Unnested unnest(Join join, Copies copies) {
    List<Assignment> texts = new ArrayList<>();
    Map<Column, Scalar> restored = new HashMap<>();
    for (Column outer : join.right().outerColumns()) {
      if (!outer.type().equalMeansIdentical()) {
        DataType spelled =
            DataType.TEXT.standingFor(outer.type().isOpaque() ? ForeignType.SPELLING : null);
        Column text = copies.newColumn(outer.name(), spelled);
        texts.add(new Assignment(text, new Cast(outer, spelled)));
        restored.put(outer, new Cast(text, outer.type()));
      }
    }
    Relation left = Project.adding(join.left(), texts);
    Relation right =
        Trees.mapOperators(
            join.right(), operator -> operator.mapScalars(each -> each.substitute(restored)));
    Join prepared = join.withInputs(List.of(left, right));
    return new Decorrelation(prepared, copies).flatten(prepared);
  }

  private Unnested flatten(Join join) {
    // An aggregate without keys has a row for every outer row, so the left side is its own domain.
    if (join.right() instanceof Aggregate aggregate
        && aggregate.keys().isEmpty()
        && join.isInner()
        && !domain.outerIn(aggregate).isEmpty()) {
      Unnested joined =
          evenIfEmpty(
              aggregate,
              groups ->
                  new Join(
                      JoinType.of(JoinKind.LEFT),
                      domain.left(),
                      groups.relation(),
                      groups.conditions()));
      return joined.filtered(join.conditions());
    }
    Lifted right = lift(join.right());
    return new Unnested(
        new Join(
            join.type(),
            domain.left(),
            right.relation(),
            Lists.concatenate(right.conditions(), join.conditions())));
  }

  private Lifted lift(Relation tree) {
    if (domain.outerIn(tree).isEmpty()) {
      return new Lifted(all(tree, copies), List.of());
    }
    return switch (tree) {
      case Filter filter -> filter(lift(filter.input()), filter.conditions());
      case Project project -> project(project);
      case Series series -> liftInput(series, series.input());
      case Aggregate aggregate ->
          aggregate.keys().isEmpty() ? scalarAggregate(aggregate) : group(aggregate);
      case Window window -> window(window);
      case Limit limit -> limit(limit);
      case Join join when join.isInner() -> innerJoin(join);
      case Join join -> join.type().kind() == JoinKind.FULL ? fullJoin(join) : leftJoin(join);
      case LateralJoin(Join join) -> lateralJoin(join);
      case UnionAll union -> union(union);
      case SetOperation set -> setOperation(set);
      case Recursion recursion -> recursion(recursion);
      case CustomRelation custom ->
          throw new PlanningException(
              "the operator " + custom.kind().name() + " cannot depend on the row around it");
      default ->
          throw new IllegalArgumentException("cannot unnest " + tree.getClass().getSimpleName());
    };
  }

  private Lifted filter(Lifted rows, List<Scalar> conditions) {
    Bound flagged = domain.withFlagsOf(conditions, rows);
    Lifted input = flagged.lifted();
    List<Scalar> local = new ArrayList<>();
    List<Scalar> lifted = new ArrayList<>(input.conditions());
    for (Scalar written : conditions) {
      Scalar condition =
          domain.isKeyButForFlags(written) ? written.substitute(flagged.locals()) : written;
      // An equality that each branch of an OR repeats is a key once it stands alone.
      for (Scalar factor : And.conjuncts(FactorDisjunctions.factor(condition))) {
        (domain.outerIn(List.of(factor)).isEmpty() ? local : lifted).add(factor);
      }
    }
    return new Lifted(Filter.over(input.relation(), local), lifted);
  }

  /** Puts an operator over its lifted input, with its own expressions made local. */
  private Lifted liftInput(Relation operator, Relation input) {
    ColumnSet needed = domain.outerIn(operator.scalars());
    Lifted rows = lift(input);
    boolean mayFail =
        !Lists.all(operator.scalars(), Fallibility::neverFails)
            || !operator.columns().intersection(testedFallibly).minus(input.columns()).isEmpty();
    Bound bound = mayFail ? domain.restrict(rows, needed) : domain.bind(rows, needed);
    return bound.lifted().over(bound.localize(operator).withInputs(List.of(bound.relation())));
  }

  private Lifted project(Project original) {
    Lifted lifted = liftInput(original, original.input());
    Project project = (Project) lifted.relation();
    List<Assignment> passed =
        domain.localsOf(lifted).minus(project.columns()).stream().map(Assignment::passing).toList();
    return lifted.over(
        new Project(project.input(), Lists.concatenate(project.assignments(), passed)));
  }

  private Lifted group(Aggregate original) {
    Lifted lifted = liftInput(original, original.input());
    Aggregate aggregate = (Aggregate) lifted.relation();
    Lifted input = domain.partitioned(lifted.over(aggregate.input()));
    List<Column> keys = List.copyOf(domain.localsOf(input).union(aggregate.keys()));
    return input.over(new Aggregate(input.relation(), keys, aggregate.calls()));
  }

  private Lifted scalarAggregate(Aggregate aggregate) {
    List<Scalar> conditions = new ArrayList<>();
    Unnested rows =
        evenIfEmpty(
            aggregate,
            groups -> {
              Lifted joined =
                  domain.join(groups, domain.outerIn(groups.conditions()), JoinKind.LEFT).lifted();
              conditions.addAll(joined.conditions());
              return joined.relation();
            });
    return new Lifted(rows.relation(), conditions);
  }

  /** Groups, has an outer join put back the groups without rows, and makes their counts 0. */
  private Unnested evenIfEmpty(Aggregate aggregate, Function<Lifted, Relation> outerJoin) {
    List<AggregateCall> calls = new ArrayList<>();
    List<Assignment> counts = new ArrayList<>();
    for (AggregateCall call : aggregate.calls()) {
      if (call.kind() == AggregateCall.Kind.COUNT) {
        Column padded = copies.of(call.column());
        calls.add(
            new AggregateCall(
                padded, call.kind(), call.arguments(), call.distinct(), call.ordering()));
        counts.add(
            new Assignment(
                call.column(), new Coalesce(List.of(padded, new Literal(0L, DataType.BIGINT)))));
      } else {
        calls.add(call);
      }
    }
    return new Unnested(
        outerJoin.apply(group(new Aggregate(aggregate.input(), List.of(), calls))), counts);
  }

  private Lifted window(Window original) {
    Lifted lifted = liftInput(original, original.input());
    Window window = (Window) lifted.relation();
    Lifted input = domain.partitioned(lifted.over(window.input()));
    List<Column> partition = List.copyOf(domain.localsOf(input).union(window.partition()));
    return input.over(new Window(input.relation(), partition, window.ordering(), window.calls()));
  }

  private Lifted limit(Limit limit) {
    Column number = copies.newColumn("row_number", DataType.BIGINT);
    long last = limit.offset() + Math.min(limit.count(), Long.MAX_VALUE - limit.offset());
    Window numbered =
        new Window(
            limit.input(), List.of(), limit.ordering(), List.of(WindowCall.rowNumber(number)));
    return filter(
        window(numbered),
        List.of(
            new Comparison(
                Comparison.Operator.GREATER, number, new Literal(limit.offset(), DataType.BIGINT)),
            new Comparison(
                Comparison.Operator.LESS_OR_EQUAL, number, new Literal(last, DataType.BIGINT))));
  }

  private Lifted innerJoin(Join join) {
    Lifted left = lift(join.left());
    Lifted right = lift(join.right());
    Relation crossed = new Join(left.relation(), right.relation(), List.of());
    return filter(
        new Lifted(crossed, Lists.concatenate(left.conditions(), right.conditions())),
        join.conditions());
  }

  /**
   * Lifts any join that has a row for each left row at most. What decides a match must stay in it.
   */
  private Lifted leftJoin(Join join) {
    Lifted right = lift(join.right());
    Join matching = join.withConditions(Lists.concatenate(right.conditions(), join.conditions()));
    Bound left = domain.bind(lift(join.left()), domain.outerIn(matching.scalars()));
    return left.lifted()
        .over(left.localize(matching).withInputs(List.of(left.relation(), right.relation())));
  }

  private Lifted lateralJoin(Join join) {
    ColumnSet needed = domain.outerIn(join.right()).union(domain.outerIn(join.scalars()));
    Lifted rows = lift(join.left());
    Bound left =
        Fallibility.mayFail(join.right())
            ? domain.restrict(rows, needed)
            : domain.bind(rows, needed);
    Relation right = Trees.mapOperators(join.right(), left::localize);
    Join nested = ((Join) left.localize(join)).withInputs(List.of(left.relation(), right));
    return left.lifted().over(unnest(nested, copies).relation());
  }

  /** Returns the rows of a tree for every outer value, each with that value in local columns. */
  private Bound tagged(Relation tree, ColumnSet outer) {
    return domain.join(lift(tree), outer, JoinKind.INNER);
  }

  private Lifted fullJoin(Join join) {
    ColumnSet outer = domain.outerIn(join);
    Bound left = tagged(join.left(), outer);
    Bound right = tagged(join.right(), outer);
    List<Scalar> conditions =
        Lists.concatenate(
            Domain.matching(left.locals().values(), right.locals().values()), join.conditions());
    Relation joined =
        left.localize(new Join(join.type(), left.relation(), right.relation(), conditions));
    List<Assignment> tags = new ArrayList<>();
    left.locals()
        .forEach((column, local) ->
            tags.add(
                new Assignment(
                    copies.of(column),
                    new Coalesce(List.of(local, requireNonNull(right.locals().get(column)))))));
    return new Lifted(
        Project.adding(joined, tags), Domain.matching(Lists.map(tags, Assignment::column), outer));
  }

  private Lifted union(UnionAll union) {
    ColumnSet outer = domain.outerIn(union);
    List<Column> tags = copies.of(outer);
    List<Branch> branches =
        Lists.map(union.branches(), branch -> tagged(branch.relation(), outer).extend(branch));
    return new Lifted(
        new UnionAll(branches, Lists.concatenate(union.fields(), tags)),
        Domain.matching(tags, outer));
  }

  private Lifted setOperation(SetOperation set) {
    ColumnSet outer = domain.outerIn(set);
    Bound left = tagged(set.left().relation(), outer);
    Branch right = tagged(set.right().relation(), outer).extend(set.right());
    return left.lifted()
        .over(new SetOperation(set.kind(), set.all(), left.extend(set.left()), right));
  }

  /** Carries the outer value through the buffer, whose rows then count as correlated too. */
  private Lifted recursion(Recursion loop) {
    ColumnSet outer = domain.outerIn(loop);
    Relation step =
        Trees.mapOperators(
            loop.step().relation(),
            operator -> {
              if (operator instanceof BufferScan scan && scan.buffer().equals(loop.buffer())) {
                List<Column> carried = copies.of(outer);
                Relation wider =
                    new BufferScan(scan.buffer(), Lists.concatenate(scan.fields(), carried));
                return new Filter(wider, Domain.matching(carried, outer));
              }
              return operator;
            });
    List<Column> tags = copies.of(outer);
    Recursion tagged =
        new Recursion(
            loop.buffer(),
            tagged(loop.anchor().relation(), outer).extend(loop.anchor()),
            tagged(step, outer).extend(loop.step()),
            Lists.concatenate(loop.fields(), tags),
            loop.distinct());
    return new Lifted(tagged, Domain.matching(tags, outer));
  }
}
