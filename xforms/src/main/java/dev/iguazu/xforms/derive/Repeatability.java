package dev.iguazu.xforms.derive;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.CustomRelation;
import dev.iguazu.algebra.logical.GroupingSets;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Placeholder;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Frame;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.algebra.type.TypeKind;
import java.util.List;

/**
 * Whether two evaluations of a tree must give the same rows. Ties under a limit or a row number may
 * fall differently, and a sum of doubles depends on the order of its terms.
 */
public final class Repeatability {
  private Repeatability() {}

  /** It looks into groups, but not into common tables. */
  public static boolean holds(Relation tree) {
    return Trees.operators(tree).stream()
        .allMatch(operator ->
            switch (operator) {
              case Placeholder group -> holds(group.definition());
              case Aggregate groups -> !Lists.any(groups.calls(), Repeatability::dependsOnOrder);
              case GroupingSets sets -> !Lists.any(sets.calls(), Repeatability::dependsOnOrder);
              default ->
                  !(operator instanceof Limit
                      || operator instanceof Window
                      || operator instanceof CustomRelation);
            });
  }

  /**
   * Breaks the ties of limits, numbered rows and aggregates by the rows' own values. This is for a
   * tree that has to be copied because its rows cannot be kept.
   */
  public static Relation withTiesBroken(Relation tree) {
    return Trees.mapOperators(
        tree,
        operator ->
            switch (operator) {
              case Limit limit ->
                  new Limit(
                      limit.input(),
                      total(limit.ordering(), limit.input()),
                      limit.offset(),
                      limit.count());
              case Window window -> withTiesBroken(window);
              case Aggregate groups ->
                  new Aggregate(
                      groups.input(),
                      groups.keys(),
                      Lists.map(groups.calls(), call -> withTiesBroken(call, groups.input())));
              default -> operator;
            });
  }

  private static Relation withTiesBroken(Window window) {
    Relation result = window.input();
    Ordering total = total(window.ordering(), result);
    for (WindowCall call : window.calls()) {
      result =
          new Window(
              result,
              window.partition(),
              ignoresPeers(call) ? total : window.ordering(),
              List.of(call));
    }
    return result;
  }

  /** Whether rows that tie in the order of the window can get different results. */
  public static boolean ignoresPeers(WindowCall call) {
    boolean countsRows =
        call.frame().unit() == Frame.Unit.ROWS
            && call.frame().exclusion() != Frame.Exclusion.GROUP
            && call.frame().exclusion() != Frame.Exclusion.TIES;
    return call.function() instanceof WindowCall.Positional function
        ? switch (function) {
          case ROW_NUMBER, NTILE, LAG, LEAD -> true;
          case RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> false;
          case FIRST_VALUE, LAST_VALUE, NTH_VALUE -> countsRows;
        }
        : countsRows;
  }

  private static AggregateCall withTiesBroken(AggregateCall call, Relation input) {
    return switch (call.kind()) {
      case ANY_VALUE -> new AggregateCall(call.column(), AggregateCall.Kind.MIN, call.arguments());
      case STRING_AGG ->
          new AggregateCall(
              call.column(),
              call.kind(),
              call.arguments(),
              call.distinct(),
              total(call.ordering(), input));
      default -> call;
    };
  }

  private static Ordering total(Ordering ordering, Relation input) {
    List<Column> others = List.copyOf(input.columns().minus(ColumnSet.of(ordering.columns())));
    return new Ordering(Lists.concatenate(ordering.keys(), Ordering.ascending(others).keys()));
  }

  private static boolean dependsOnOrder(AggregateCall call) {
    return call.kind() == AggregateCall.Kind.ANY_VALUE
        || call.kind() == AggregateCall.Kind.STRING_AGG
        || call.column().type().kind() == TypeKind.DOUBLE;
  }
}
