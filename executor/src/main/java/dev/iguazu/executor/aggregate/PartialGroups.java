package dev.iguazu.executor.aggregate;

import dev.iguazu.executor.pipeline.Partitions;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.Extent;
import dev.iguazu.executor.vector.Hashes;
import dev.iguazu.executor.vector.Keys;
import dev.iguazu.executor.vector.Vector;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some of one thread's groups, listed by partition for the merge. */
record PartialGroups(Groups groups, Partitions partitions) {
  static final int PARTITIONS = 256;

  /**
   * Lists a range of groups by the high bits of their hashes, which no slot of a table depends on.
   *
   * @param dense the values of an only key, if stretches of those are to be the partitions instead
   */
  static PartialGroups of(
      Groups groups, int from, int to, @Nullable Extent dense, Workers workers) {
    int[] partitionOf = new int[to - from];
    Vector[] keys = Keys.emptyLike(groups.keys());
    Keys.read(groups.keys(), from, to - from, keys);
    if (dense == null) {
      Hashes.ofRows(keys, to - from, partitionOf);
      for (int i = 0; i < partitionOf.length; i++) {
        partitionOf[i] >>>= Integer.numberOfLeadingZeros(PARTITIONS - 1);
      }
    } else {
      int shift = Long.SIZE - Long.numberOfLeadingZeros((dense.length() - 1) / PARTITIONS);
      for (int i = 0; i < partitionOf.length; i++) {
        partitionOf[i] = (int) ((keys[0].values()[i] - dense.min()) >> shift);
      }
    }
    Partitions partitions = new Partitions(partitionOf, 0, PARTITIONS, workers);
    int[] members = partitions.rows();
    for (int i = 0; i < members.length; i++) {
      members[i] += from;
    }
    return new PartialGroups(groups, partitions);
  }

  /**
   * Copies the groups in order of partition, while they are in the cache. Otherwise each
   * partition's merge would fetch a line of every array for each of its groups.
   */
  PartialGroups copied() {
    int[] members = partitions.rows();
    int[] places = IntStream.range(0, members.length).toArray();
    Groups copy = groups.emptyLike();
    copy.open(groups.keys(), members, members.length);
    copy.merge(groups, members, places, members.length);
    System.arraycopy(places, 0, members, 0, members.length);
    return new PartialGroups(copy, partitions);
  }

  /** Adds the groups of some partitions to a table, through a buffer for their numbers. */
  void mergeInto(
      GroupTable table, int firstPartition, int lastPartition, int[] batch, Vector[] keys) {
    int end = partitions.end(lastPartition);
    for (int from = partitions.start(firstPartition); from < end; from += batch.length) {
      int count = Math.min(batch.length, end - from);
      System.arraycopy(partitions.rows(), from, batch, 0, count);
      for (int key = 0; key < keys.length; key++) {
        groups.keys()[key].gather(0, batch, count, keys[key]);
      }
      table.groups().merge(groups, batch, table.find(keys, count), count);
    }
  }
}
