package dev.iguazu.executor;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.PhysicalOperator.GroupJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.IndexJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.executor.aggregate.GroupJoinRunner;
import dev.iguazu.executor.join.JoinRunner;
import dev.iguazu.executor.pipeline.Collector;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Source;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.scan.TableReader;
import dev.iguazu.executor.scan.Transfer;
import dev.iguazu.executor.vector.RowNumbers;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A join of two inputs, between the steps of a {@link PlanRunner}. Where one input is empty and
 * that leaves nothing to do with the other, the other's failure does not count.
 */
final class JoinStep {

  private final JoinOperator join;
  private final PlanNode node;
  private final Workers workers;
  private @Nullable JoinRunner runner;
  private @Nullable EvaluationException failure;

  JoinStep(PlanNode node, Workers workers) {
    this.join =
        node.operator() instanceof GroupJoin groups
            ? groups.join()
            : (JoinOperator) node.operator();
    this.node = node;
    this.workers = workers;
  }

  /** Holds the right input, and sends its keys on. */
  void build(Pipeline right, Transfer transfer) {
    if (hold(right)) {
      transfer.send(node, requireNonNull(runner).right());
    }
  }

  /**
   * Takes the right input of an index join. If filters have narrowed it, only the rows left may
   * match, and are hashed.
   */
  void lookUpIn(TableReader right) {
    if (right.isNarrowed()) {
      hold(right.pipeline(UnaryOperator.identity()));
    } else {
      List<Column> keys = Lists.map(join.keys(), key -> (Column) key.right());
      runner = new JoinRunner((IndexJoin) join, node, right.indexedOn(keys), workers);
    }
  }

  private boolean hold(Pipeline right) {
    try {
      runner = new JoinRunner(join, joinAlone(), right, workers);
    } catch (EvaluationException thrown) {
      failure = thrown;
    }
    return runner != null;
  }

  /** Returns the node of the join without any grouping. */
  private PlanNode joinAlone() {
    if (!(node.operator() instanceof GroupJoin groups)) {
      return node;
    }
    ColumnSet read =
        ColumnSet.readBy(AggregateCall.argumentsOf(groups.calls()))
            .union(groups.keys())
            .union(List.of(RowNumbers.COLUMN));
    return new PlanNode(join, node.inputs(), read, node.rows(), node.cost());
  }

  long heldBytes() {
    return runner == null ? 0 : runner.heldBytes();
  }

  /** Whether the join is known to have no rows, so that its left input need not run. */
  boolean isEmpty() {
    return runner != null && runner.isEmpty();
  }

  Pipeline probeWith(Pipeline left) {
    if (runner == null) {
      if (join.type().kind().givesUnmatchedRightRows()
          || Collector.collectLeading(left, List.of(), 1, workers).size() > 0) {
        throw requireNonNull(failure);
      }
      return Pipeline.empty(List.of());
    }
    Pipeline matches = runner.probeWith(left);
    return node.operator() instanceof GroupJoin groups
        ? new Pipeline(Source.of(GroupJoinRunner.run(groups, matches, runner.right(), workers)))
        : matches;
  }
}
