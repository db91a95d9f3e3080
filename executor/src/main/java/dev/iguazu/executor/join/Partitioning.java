package dev.iguazu.executor.join;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.pipeline.Allowance;
import dev.iguazu.executor.pipeline.Collector;
import dev.iguazu.executor.pipeline.Partitions;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.Hashes;
import dev.iguazu.executor.vector.Keys;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts both sides of a hash join in order of the high bits of their keys' hashes. Those bits are
 * also the high ones of a position in a {@link HashIndex}, so the join then goes through its table
 * one cached stretch at a time. The left rows come in rounds, which bounds their memory.
 */
final class Partitioning {
  private static final int PARTITION_BITS = 7;

  /** The table of so many morsels of rows no longer fits the cache. */
  private static final int MORSELS_IN_CACHE = 16;

  /** With so many left rows for each right one, a round uses each cache line many times. */
  private static final int PROBES_PER_ROW = 2;

  /** A round is collected, laid end to end and partitioned, and may take half of what is free. */
  private static final int ROOM_FOR_COPIES = 6;

  private final List<Column> fields;
  private final List<Scalar> keys;
  private final List<Scalar> collected;
  private final long roundRows;
  private final Workers workers;
  private long heldBytes;

  /** Takes the left columns that are needed, and the left side of each key. */
  Partitioning(List<Column> fields, List<Scalar> keys, int rightRows, Workers workers) {
    this.fields = fields;
    this.keys = keys;
    this.collected = Lists.<Scalar>concatenate(fields, keys).stream().distinct().toList();
    this.roundRows = (long) PROBES_PER_ROW * rightRows;
    this.workers = workers;
  }

  /**
   * Whether the right rows that have really come are too many for the cache, but not for memory.
   */
  boolean paysFor(Rows right, Vector[] rightKeys) {
    long round = (roundRows + sliceRows()) * (collected.size() + 1) * Long.BYTES;
    long free = workers.allowance().limit() - workers.allowance().held();
    return right.size() >= sliceRows()
        && (round + right.bytes()) * ROOM_FOR_COPIES < free
        && !(rightKeys.length == 1 && Addressing.Direct.ifDense(rightKeys[0]) != null);
  }

  private int sliceRows() {
    return MORSELS_IN_CACHE * workers.granularity().morselRows();
  }

  Rows partitioned(Rows rows, Vector[] rowKeys) {
    int[] partitionOf = new int[rows.size()];
    workers.forEachRange(
        rows.size(),
        (from, to) -> {
          Vector[] part = Keys.emptyLike(rowKeys);
          Keys.read(rowKeys, from, to - from, part);
          int[] hashes = new int[to - from];
          Hashes.ofRows(part, hashes.length, hashes);
          for (int i = 0; i < hashes.length; i++) {
            partitionOf[from + i] = hashes[i] >>> (Integer.SIZE - PARTITION_BITS);
          }
        });
    return rows.scatter(Partitions.placesOf(partitionOf, 1 << PARTITION_BITS, workers), workers);
  }

  Pipeline inRounds(Pipeline left) {
    Supplier<@Nullable Pipeline> slices = left.slices(sliceRows());
    return Pipeline.onDemand(fields, () -> nextRound(slices));
  }

  private @Nullable Rows nextRound(Supplier<@Nullable Pipeline> slices) {
    Allowance allowance = workers.allowance();
    allowance.hold(-heldBytes);
    heldBytes = 0;
    List<Rows> parts = new ArrayList<>();
    for (long rows = 0; rows < roundRows; rows += parts.getLast().size()) {
      Pipeline slice = slices.get();
      if (slice == null) {
        break;
      }
      long before = allowance.held();
      parts.add(Collector.collect(slice, collected, workers));
      allowance.holdOnly(before + parts.getLast().bytes());
    }
    if (parts.isEmpty()) {
      return null;
    }
    long others = allowance.held() - parts.stream().mapToLong(Rows::bytes).sum();
    Rows all = Rows.concatenate(collected, parts, workers);
    Rows round = partitioned(new Rows(fields, all.vectors(fields), all.size()), all.vectors(keys));
    heldBytes = round.bytes();
    allowance.holdOnly(others + heldBytes);
    return round;
  }
}
