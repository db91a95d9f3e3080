package dev.iguazu.executor.join;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.physical.PhysicalOperator.HashJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.IndexJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.MergeJoin;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.join.MarkStage.Search;
import dev.iguazu.executor.pipeline.Collector;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Source;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.RowNumbers;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds a join's right input, and streams the left one past it. */
public final class JoinRunner {
  private static final Literal UNKNOWN = new Literal(null, DataType.BOOLEAN);

  /**
   * With so many candidates for one left row, a few such rows would keep one thread long at work.
   */
  private static final int HEAVY_RUN = 256;

  private final JoinOperator join;
  private final PlanNode node;
  private final Workers workers;

  /** The join's test, if it is an equality to hash on. */
  private final @Nullable Comparison testKey;

  private final Rows right;
  private final Lookup lookup;
  private @Nullable Partitioning partitioning;
  private @Nullable Lookup withoutTestKey;

  /** Runs the right input. If the node passes on {@link RowNumbers}, they are the right rows'. */
  public JoinRunner(JoinOperator join, PlanNode node, Pipeline rightInput, Workers workers) {
    this.join = join;
    this.node = node;
    this.workers = workers;
    this.testKey = asKey(join.type().test());
    List<Comparison> keys =
        testKey == null ? join.keys() : Lists.concatenate(join.keys(), List.of(testKey));
    ColumnSet needed = node.columns().union(ColumnSet.readBy(join.scalars()));
    Set<Scalar> kept = new LinkedHashSet<>(node.right().columns().intersection(needed));
    keys.forEach(key -> kept.add(key.right()));
    Rows rows = Collector.collect(rightInput, List.copyOf(kept), workers);
    if (join instanceof HashJoin hashing && hashing.isPartitioned() && !keys.isEmpty()) {
      Partitioning planned =
          new Partitioning(
              List.copyOf(node.input().columns().intersection(needed)),
              Lists.map(keys, Comparison::left),
              rows.size(),
              workers);
      if (planned.paysFor(rows, Lookup.rightKeys(rows, keys))) {
        partitioning = planned;
        rows = planned.partitioned(rows, Lookup.rightKeys(rows, keys));
      }
    }
    this.right = node.columns().contains(RowNumbers.COLUMN) ? rows.numbered() : rows;
    this.lookup =
        join instanceof MergeJoin && testKey == null
            ? Lookup.byMerging(right, keys, join.conditions(), workers)
            : Lookup.byHashing(right, keys, join.conditions(), workers);
  }

  /** Holds no rows, as an index finds them where they are stored. */
  public JoinRunner(IndexJoin join, PlanNode node, IndexedTable table, Workers workers) {
    this.join = join;
    this.node = node;
    this.workers = workers;
    this.testKey = null;
    this.right = new Rows(List.of());
    this.lookup = Lookup.byIndex(table, join.keys(), join.conditions(), workers);
  }

  private @Nullable Comparison asKey(Scalar test) {
    return test instanceof Comparison comparison
            && comparison.isKey()
            && node.input().columns().containsAll(ColumnSet.readBy(List.of(comparison.left())))
            && node.right().columns().containsAll(ColumnSet.readBy(List.of(comparison.right())))
        ? comparison
        : null;
  }

  /** Returns the rows that it holds, which have the right side of each key. */
  public Rows right() {
    return right;
  }

  public long heldBytes() {
    return right.bytes() + (long) right.size() * HashIndex.BYTES_PER_ROW;
  }

  /** Whether the right input leaves the join no rows, whatever the left one is. */
  public boolean isEmpty() {
    JoinKind kind = join.type().kind();
    return !kind.givesUnmatchedLeftRows()
        && (kind.givesUnmatchedRightRows() ? right.size() == 0 : lookup.findsNothing());
  }

  /** Returns the pipeline of the join's rows. */
  public Pipeline probeWith(Pipeline input) {
    Pipeline left = partitioning == null ? input : partitioning.inRounds(input);
    JoinKind kind = join.type().kind();
    if (lookup.index().longestRun() >= HEAVY_RUN) {
      left.cutFinely();
    }
    return switch (kind) {
      case INNER -> left.then(batch -> new Matches(batch, lookup));
      case LEFT -> left.then(batch -> new OuterJoinStage(batch, lookup, true, null));
      case RIGHT, FULL -> withUnmatchedRight(left, kind == JoinKind.FULL);
      case RIGHT_SEMI, RIGHT_ANTI -> rightRows(left, kind == JoinKind.RIGHT_SEMI);
      case SEMI, ANTI, MARK, NULL_AWARE_ANTI -> {
        if (lookup.conditions().isEmpty() && (kind == JoinKind.SEMI || kind == JoinKind.ANTI)) {
          yield left.then(batch -> new PresenceStage(batch, lookup, kind == JoinKind.SEMI));
        }
        List<Search> searches = searches();
        yield left.then(batch -> new MarkStage(batch, join.type(), searches, lookup.batchRows()));
      }
    };
  }

  private Pipeline withUnmatchedRight(Pipeline left, boolean padsLeftRows) {
    MatchedRows matched = new MatchedRows(right, lookup, workers);
    List<Column> fields = List.copyOf(node.columns());
    List<Column> ofRight = fields.stream().filter(right.byColumn()::containsKey).toList();
    List<Scalar> padded =
        fields.stream()
            .map(
                field -> ofRight.contains(field) ? field : (Scalar) new Literal(null, field.type()))
            .toList();
    AtomicBoolean given = new AtomicBoolean();
    Pipeline unmatched =
        Pipeline.onDemand(ofRight, () -> given.getAndSet(true) ? null : matched.select(false));
    return Pipeline.empty(fields)
        .add(left.then(batch -> new OuterJoinStage(batch, lookup, padsLeftRows, matched)), fields)
        .add(unmatched, padded);
  }

  private Pipeline rightRows(Pipeline left, boolean haveMatch) {
    MatchedRows matched = new MatchedRows(right, lookup, workers);
    if (join.conditions().isEmpty()) {
      matched.addAllByKeys(left);
    } else {
      matched.addAll(left);
    }
    return new Pipeline(Source.of(matched.select(haveMatch)));
  }

  /**
   * An equality is TRUE for the matches that hashing on it finds. It is NULL for a match whose
   * right side is NULL, and for any match if the left side is, and one such match is enough.
   */
  private List<Search> searches() {
    Scalar test = testKey == null ? join.type().test() : Literal.TRUE;
    List<Search> searches = new ArrayList<>(List.of(new Search(List.of(), () -> lookup, test)));
    if (testKey != null && testKey.isEquality()) {
      Vector values = right.vectors(List.of(testKey.right()))[0];
      int[] nulls = IntStream.range(0, right.size()).filter(values::isNull).toArray();
      if (nulls.length > 0) {
        Lookup amongNulls = hashOnOwnKeys(right.select(nulls, workers));
        searches.add(new Search(List.of(), () -> amongNulls, UNKNOWN));
      }
      searches.add(new Search(List.of(new IsNull(testKey.left())), this::withoutTestKey, UNKNOWN));
    }
    return searches;
  }

  /** Built by the first thread that meets a NULL on the left, which most joins never do. */
  private synchronized Lookup withoutTestKey() {
    if (withoutTestKey == null) {
      withoutTestKey = hashOnOwnKeys(right);
    }
    return withoutTestKey;
  }

  private Lookup hashOnOwnKeys(Rows rows) {
    return Lookup.byHashing(rows, join.keys(), join.conditions(), workers);
  }
}
