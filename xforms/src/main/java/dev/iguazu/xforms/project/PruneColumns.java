package dev.iguazu.xforms.project;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.CustomRelation;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Recursion;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.logical.Series;
import dev.iguazu.algebra.logical.SetOperation;
import dev.iguazu.algebra.logical.UnionAll;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Drops the columns that nothing above reads.
 *
 * <pre>Project(a, Aggregate(a, SUM(b), Scan(a, b)))  =>  Project(a, Aggregate(a, Scan(a)))</pre>
 *
 * Grouping keys stay, read or not, as they decide how many rows there are.
 */
public final class PruneColumns implements Rewrite<Relation> {
  @Override
  public String description() {
    return "Drops the columns that nothing reads";
  }

  @Override
  public Pattern<Relation> pattern() {
    return Pattern.ANY;
  }

  @Override
  public boolean promise(Relation operator) {
    // The others pass on their input's columns, so only their reader knows which are needed.
    return operator instanceof Project
        || operator instanceof Aggregate
        || operator instanceof JoinGraph
        || operator instanceof UnionAll
        || operator instanceof SetOperation
        || operator instanceof Recursion;
  }

  @Override
  public Relation transform(Relation operator) {
    ColumnSet passedOn = operator instanceof JoinGraph graph ? graph.columns() : ColumnSet.EMPTY;
    return narrowInputs(operator, passedOn);
  }

  private static Relation narrowInputs(Relation operator, ColumnSet passedOn) {
    ColumnSet needed = ColumnSet.readBy(operator.scalars()).union(passedOn);
    return operator.mapInputs(input -> narrow(input, needed));
  }

  /** Returns the relation with as few columns beyond the needed ones as it can be given. */
  private static Relation narrow(Relation relation, ColumnSet needed) {
    return switch (relation) {
      case Scan scan -> narrowScan(scan, needed);
      case Filter filter -> narrowInputs(filter, needed);
      case Limit limit -> narrowInputs(limit, needed);
      case Series series -> narrowInputs(series, needed);
      case CustomRelation custom -> narrowInputs(custom, needed);
      case Window window -> narrowWindow(window, needed);
      case UnionAll union when !needed.containsAll(union.fields()) -> narrowUnion(union, needed);
      case JoinGraph graph when !needed.containsAll(graph.columns()) -> {
        ColumnSet kept = graph.columns().intersection(needed);
        yield narrowInputs(graph.withColumns(kept), kept);
      }
      case Project project when !needed.containsAll(project.columns()) ->
          new Project(project.input(), keep(project.assignments(), Assignment::column, needed));
      case Aggregate(Relation input, List<Column> keys, List<AggregateCall> calls) -> {
        List<AggregateCall> kept = keep(calls, AggregateCall::column, needed);
        yield kept.size() == calls.size() ? relation : new Aggregate(input, keys, kept);
      }
      default -> relation;
    };
  }

  private static Scan narrowScan(Scan scan, ColumnSet needed) {
    ColumnSet kept = scan.columns().intersection(needed);
    if (kept.size() < scan.columns().size()) {
      kept = kept.union(ColumnSet.readBy(scan.conditions()));
    }
    return kept.size() == scan.columns().size()
        ? scan
        : new Scan(scan.read().keeping(kept), scan.alias(), scan.conditions());
  }

  private static Relation narrowWindow(Window window, ColumnSet needed) {
    List<WindowCall> kept = keep(window.calls(), WindowCall::column, needed);
    if (kept.size() == window.calls().size()) {
      return narrowInputs(window, needed);
    }
    return kept.isEmpty()
        ? window.input()
        : new Window(window.input(), window.partition(), window.ordering(), kept);
  }

  private static UnionAll narrowUnion(UnionAll union, ColumnSet needed) {
    List<Integer> kept =
        keep(
            IntStream.range(0, union.fields().size()).boxed().toList(),
            union.fields()::get,
            needed);
    UnaryOperator<List<Column>> pick = fields -> Lists.map(kept, fields::get);
    return new UnionAll(
        Lists.map(union.branches(), b -> new Branch(b.relation(), pick.apply(b.fields()))),
        pick.apply(union.fields()));
  }

  private static <T> List<T> keep(List<T> parts, Function<T, Column> columnOf, ColumnSet needed) {
    List<T> kept = new ArrayList<>(parts.size());
    for (T part : parts) {
      if (needed.contains(columnOf.apply(part))) {
        kept.add(part);
      }
    }
    return kept;
  }
}
