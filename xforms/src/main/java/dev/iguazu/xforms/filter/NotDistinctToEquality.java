package dev.iguazu.xforms.filter;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.derive.NotNullColumns;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.List;
import java.util.function.Supplier;

/**
 * Tests for plain equality where one side has no NULLs.
 *
 * <pre>a IS NOT DISTINCT FROM b  =>  a = b   if a or b cannot be NULL</pre>
 *
 * An equality joins an equivalence class and narrows outer joins. It is NULL rather than FALSE for
 * a NULL on the other side, so only a whole condition may change: under NOT the two differ.
 */
public final class NotDistinctToEquality implements Rewrite<Relation> {
  @Override
  public String description() {
    return "Turns a condition IS NOT DISTINCT FROM into = where a side cannot be NULL";
  }

  @Override
  public boolean waitsForInputs() {
    return true;
  }

  @Override
  public Pattern<Relation> pattern() {
    return Pattern.ANY;
  }

  @Override
  public Relation transform(Relation operator) {
    Supplier<ColumnSet> notNull = () -> NotNullColumns.of(operator);
    return switch (operator) {
      case Scan scan ->
          Lists.ifChanged(
              scan, scan.conditions(), all -> tighten(all, notNull), scan::withConditions);
      case Filter filter ->
          Lists.ifChanged(
              filter,
              filter.conditions(),
              all -> tighten(all, notNull),
              all -> new Filter(filter.input(), all));
      case JoinGraph graph -> {
        List<Scalar> conditions = tighten(graph.conditions(), notNull);
        List<JoinGraph.Attachment> attachments = tightenAttachments(graph);
        yield Lists.same(conditions, graph.conditions())
                && Lists.same(attachments, graph.attachments())
            ? graph
            : graph.withConditions(conditions).withAttachments(attachments);
      }
      default -> operator;
    };
  }

  /** An attachment's conditions see its own input, and the first, before either is padded. */
  private static List<JoinGraph.Attachment> tightenAttachments(JoinGraph graph) {
    if (!Lists.any(graph.attachments(), each -> hasNotDistinct(each.conditions()))) {
      return graph.attachments();
    }
    ColumnSet ofGraph = NotNullColumns.of(graph.isFullJoin() ? graph.inputs().getFirst() : graph);
    return Lists.mapKeepingIdentity(
        graph.attachments(),
        each -> {
          Relation input = graph.inputs().get(each.input());
          Supplier<ColumnSet> notNull = () -> ofGraph.union(NotNullColumns.of(input));
          return Lists.ifChanged(
              each, each.conditions(), all -> tighten(all, notNull), each::withConditions);
        });
  }

  private static List<Scalar> tighten(List<Scalar> conditions, Supplier<ColumnSet> derivation) {
    if (!hasNotDistinct(conditions)) {
      return conditions;
    }
    ColumnSet notNull = derivation.get();
    return Lists.mapKeepingIdentity(
        conditions,
        each ->
            isNotDistinct(each)
                    && Lists.any(each.operands(), side -> NotNullColumns.hasValue(side, notNull))
                ? Comparison.equal(each.operands().getFirst(), each.operands().getLast())
                : each);
  }

  private static boolean hasNotDistinct(List<Scalar> conditions) {
    return Lists.any(conditions, NotDistinctToEquality::isNotDistinct);
  }

  private static boolean isNotDistinct(Scalar condition) {
    return condition instanceof Comparison test
        && test.operator() == Comparison.Operator.NOT_DISTINCT;
  }
}
