package dev.iguazu.executor.join;

import dev.iguazu.executor.pipeline.Partitions;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.Keys;
import dev.iguazu.executor.vector.Vector;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/**
 * The index of a hash join: a bitmap of occupied positions, and the rows sorted by position.
 *
 * <p>Each long of the directory holds the bits of 32 positions, and above them the number of
 * occupied positions before those. One read thus rejects most absent keys, or gives the position's
 * rank, which is its bucket. A bucket's rows are adjacent, so there is no chain to follow. Threads
 * build disjoint ranges of positions, and the result does not depend on their number.
 */
final class HashIndex implements JoinIndex {
  /** About what the rows, the buckets and the directory take together. */
  static final int BYTES_PER_ROW = 16;

  private static final int WORD_BITS = 5;

  private final Addressing addressing;

  /** Begins with an empty word, in which {@link Addressing#NOWHERE} falls. */
  private final long[] directory;

  /** Where each bucket starts in the rows. Null if each has one row, and so starts at its rank. */
  private final int @Nullable [] bucketStarts;

  private final int[] rows;
  private final int longestRun;

  HashIndex(Vector[] keys, int[] strictKeys, int size, Workers workers) {
    workers.allowance().hold((long) size * BYTES_PER_ROW);
    addressing = Addressing.choose(keys, strictKeys, size);
    int lastPosition = addressing.positionCount() - 1;
    directory = new long[word(lastPosition) + 1];
    int[] positions = locateAll(keys, size, workers);

    int positionsEach = lastPosition / workers.partitionCount(size);
    int shift = Math.max(WORD_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(positionsEach));
    Partitions partitions = new Partitions(positions, shift, (lastPosition >> shift) + 1, workers);
    int count = partitions.count();
    int[] firstBuckets = new int[count + 1];
    workers.forEach(count, size, p -> firstBuckets[p + 1] = occupy(partitions, p, positions));
    for (int p = 0; p < count; p++) {
      firstBuckets[p + 1] += firstBuckets[p];
    }

    rows = new int[partitions.rows().length];
    int[] starts = firstBuckets[count] == rows.length ? null : new int[firstBuckets[count] + 1];
    bucketStarts = starts;
    longestRun =
        Collections.max(
            workers.map(
                count,
                size,
                p -> {
                  rank(p << shift, Math.min(((p + 1) << shift) - 1, lastPosition), firstBuckets[p]);
                  return starts == null
                      ? place(partitions, p, positions)
                      : sortIntoBuckets(partitions, p, positions, firstBuckets, starts);
                }));
    if (starts != null) {
      starts[firstBuckets[count]] = rows.length;
    }
  }

  private int[] locateAll(Vector[] keys, int size, Workers workers) {
    int[] positions = new int[size];
    workers.forEachRange(
        size,
        (from, to) -> {
          Vector[] part = Keys.emptyLike(keys);
          Keys.read(keys, from, to - from, part);
          int[] located = new int[to - from];
          addressing.locate(part, located.length, located);
          System.arraycopy(located, 0, positions, from, located.length);
        });
    return positions;
  }

  /** Sets the bits of a partition's positions, and returns how many they are. */
  private int occupy(Partitions partitions, int partition, int[] positions) {
    int occupied = 0;
    for (int i = partitions.start(partition); i < partitions.end(partition); i++) {
      int position = positions[partitions.rows()[i]];
      occupied += 1 - occupancy(position);
      directory[word(position)] |= Integer.toUnsignedLong(1 << position);
    }
    return occupied;
  }

  private void rank(int firstPosition, int lastPosition, int firstBucket) {
    long bucket = firstBucket;
    for (int word = word(firstPosition); word <= word(lastPosition); word++) {
      int occupied = Long.bitCount(directory[word]);
      directory[word] |= bucket << Integer.SIZE;
      bucket += occupied;
    }
  }

  /** Puts each row in a bucket of its own, and returns the size of that. */
  private int place(Partitions partitions, int partition, int[] positions) {
    int[] members = partitions.rows();
    for (int i = partitions.start(partition); i < partitions.end(partition); i++) {
      rows[bucket(positions[members[i]])] = members[i];
    }
    return 1;
  }

  /**
   * Counts each bucket's rows to find its end, then fills it backwards down to its start. Returns
   * the size of the largest.
   */
  private int sortIntoBuckets(
      Partitions partitions, int partition, int[] positions, int[] firstBuckets, int[] starts) {
    int[] members = partitions.rows();
    int from = partitions.start(partition);
    int to = partitions.end(partition);
    for (int i = from; i < to; i++) {
      starts[bucket(positions[members[i]])]++;
    }
    int end = from;
    int largest = 0;
    for (int bucket = firstBuckets[partition]; bucket < firstBuckets[partition + 1]; bucket++) {
      largest = Math.max(largest, starts[bucket]);
      end += starts[bucket];
      starts[bucket] = end;
    }
    for (int i = to - 1; i >= from; i--) {
      rows[--starts[bucket(positions[members[i]])]] = members[i];
    }
    return largest;
  }

  private static int word(int position) {
    return (position >> WORD_BITS) + 1;
  }

  /** Returns 1 if some row has the position, else 0. */
  private int occupancy(int position) {
    return ((int) directory[word(position)] >>> position) & 1;
  }

  private int bucket(int position) {
    long word = directory[word(position)];
    return (int) (word >>> Integer.SIZE) + Integer.bitCount((int) word & ((1 << position) - 1));
  }

  /** Whether the rows that it finds are sure to have the keys. */
  boolean isExact() {
    return addressing instanceof Addressing.Direct;
  }

  @Override
  public int[] rows() {
    return rows;
  }

  @Override
  public int longestRun() {
    return longestRun;
  }

  @Override
  public void find(Vector[] keys, int count, Runs runs) {
    // The ends are written last, so until then their array can hold the positions.
    int[] positions = runs.ends;
    addressing.locate(keys, count, positions);
    int[] leftRows = runs.leftRows;
    if (bucketStarts == null && rows.length == addressing.positionCount()) {
      findInFullRange(positions, count, runs);
      return;
    }
    int found = 0;
    for (int i = 0; i < count; i++) {
      leftRows[found] = i;
      found += occupancy(positions[i]);
    }
    for (int i = 0; i < found; i++) {
      int bucket = bucket(positions[leftRows[i]]);
      runs.starts[i] = bucketStarts == null ? bucket : bucketStarts[bucket];
      runs.ends[i] = bucketStarts == null ? bucket + 1 : bucketStarts[bucket + 1];
    }
    runs.size = found;
  }

  /** Where each position has one row, as with keys that count up, it is its own bucket. */
  private static void findInFullRange(int[] positions, int count, Runs runs) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      int position = positions[i];
      runs.leftRows[found] = i;
      runs.starts[found] = position;
      found += ~position >>> 31;
    }
    for (int i = 0; i < found; i++) {
      runs.ends[i] = runs.starts[i] + 1;
    }
    runs.size = found;
  }
}
