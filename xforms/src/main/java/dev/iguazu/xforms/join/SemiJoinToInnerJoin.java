package dev.iguazu.xforms.join;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinGraph.Attachment;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.aggregate.EarlyGrouping;
import dev.iguazu.xforms.derive.UniqueKeys;
import dev.iguazu.xforms.rule.Exploration;
import dev.iguazu.xforms.rule.Pattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Turns a semi join into an inner join with the distinct values that it looks for.
 *
 * <pre>SemiJoin(l.x = r.y, l, r)  =>  Join(l.x = r.y, l, Distinct(r.y, r))</pre>
 *
 * A row then has at most one match. Unlike the semi join, the inner one need not wait for all the
 * tables that it reads. With {@code l.x < r.y}, many distinct values could match.
 */
public final class SemiJoinToInnerJoin implements Exploration<JoinGraph> {
  private static final Pattern<JoinGraph> PATTERN = Pattern.of(JoinGraph.class);

  @Override
  public String description() {
    return "Turns a semi join on equalities into an inner join with distinct values";
  }

  @Override
  public boolean changesJoins() {
    return true;
  }

  @Override
  public Pattern<JoinGraph> pattern() {
    return PATTERN;
  }

  @Override
  public boolean promise(JoinGraph graph) {
    return Lists.any(graph.attachments(), each -> each.kind() == JoinKind.SEMI);
  }

  /** Converts all at once, as each subset would cost a join search of its own. */
  @Override
  public Relation transform(JoinGraph graph) {
    Map<Column, Integer> inputOf = graph.inputOfEachColumn();
    List<Relation> inputs = new ArrayList<>(graph.inputs());
    List<Scalar> conditions = new ArrayList<>(graph.conditions());
    List<Attachment> remaining = new ArrayList<>();
    for (Attachment attachment : graph.attachments()) {
      Relation right = inputs.get(attachment.input());
      if (isSemiJoinOnEqualities(attachment, right) && mayPay(attachment, right, inputOf)) {
        List<Column> keys = List.copyOf(keysOf(attachment, right));
        inputs.set(attachment.input(), new Aggregate(right, keys, List.of()));
        conditions.addAll(attachment.conditions());
      } else {
        remaining.add(attachment);
      }
    }
    return remaining.size() == graph.attachments().size()
        ? graph
        : graph.withInputs(inputs).withAttachments(remaining).withConditions(conditions);
  }

  private static boolean isSemiJoinOnEqualities(Attachment attachment, Relation right) {
    return attachment.kind() == JoinKind.SEMI
        && !attachment.conditions().isEmpty()
        && Lists.all(
            attachment.conditions(),
            condition -> UniqueKeys.fixedBy(condition, right.columns()) != null);
  }

  /** Whether there are new orders, because it reads several tables, or half the rows to join. */
  private static boolean mayPay(Attachment semi, Relation right, Map<Column, Integer> inputOf) {
    long joined = ColumnSet.readBy(semi.conditions()).stream().map(inputOf::get).distinct().count();
    return joined > 2 || EarlyGrouping.mayPay(right, keysOf(semi, right));
  }

  private static ColumnSet keysOf(Attachment semi, Relation right) {
    return UniqueKeys.fixedBy(semi.conditions(), right.columns());
  }
}
