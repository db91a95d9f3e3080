package dev.iguazu.memo;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.PlanningException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Fixed-size records of {@code long}s, in chunks that never move.
 *
 * <p>An id is a chunk's number and a position in it. Each {@link Allocator} fills chunks of its
 * own, so threads do not contend for ids and what one thread makes in a row lies together.
 *
 * <p>The <em>hot</em> words of a chunk's records lie together from its start, so that a loop which
 * reads only those finds more of them in the cache. The cold ones lie from its end.
 *
 * <p>Lock-free. The directory of chunks is copied and replaced by CAS before any id of a new chunk
 * is given out, so whoever learns an id finds its chunk.
 */
final class RecordChunks {
  private static final int POSITION_BITS = 12;
  private static final int LARGEST_CHUNK = 1 << POSITION_BITS;
  private static final int MOST_CHUNKS = 1 << (JoinPair.ID_BITS - POSITION_BITS);

  private final int hotWords;
  private final int coldWords;
  // Chunk 0 is empty, so that no record has the id 0.
  private final AtomicReference<long[][]> directory = new AtomicReference<>(new long[1][0]);

  RecordChunks(int hotWords, int coldWords) {
    this.hotWords = hotWords;
    this.coldWords = coldWords;
  }

  long[] chunk(int id) {
    return chunk(directory(), id);
  }

  static long[] chunk(long[][] directory, int id) {
    return directory[id >>> POSITION_BITS];
  }

  /** Returns where the record's hot words start in its chunk. */
  int offset(int id) {
    return positionOf(id) * hotWords;
  }

  /** Returns where its cold words start. */
  int coldOffset(long[] chunk, int id) {
    return chunk.length - (positionOf(id) + 1) * coldWords;
  }

  static int positionOf(int id) {
    return id & (LARGEST_CHUNK - 1);
  }

  /**
   * Returns the id of the record that an allocator gives out next, which is blank or was declined.
   */
  int peek(Allocator allocator) {
    if (allocator.next == allocator.end) {
      allocator.chunkSize = Math.min(LARGEST_CHUNK, allocator.chunkSize * 4);
      allocator.next =
          addChunk(new long[allocator.chunkSize * (hotWords + coldWords)]) << POSITION_BITS;
      allocator.end = allocator.next + allocator.chunkSize;
    }
    return allocator.next;
  }

  /** Takes the record last peeked at. */
  void take(Allocator allocator) {
    allocator.next++;
    allocator.taken++;
  }

  private int addChunk(long[] chunk) {
    while (true) {
      long[][] before = directory();
      if (before.length == MOST_CHUNKS) {
        throw new PlanningException("the join has more groups than the memo can hold");
      }
      long[][] after = Arrays.copyOf(before, before.length + 1);
      after[before.length] = chunk;
      if (Contention.won(directory.compareAndSet(before, after))) {
        return before.length;
      }
    }
  }

  /** Returns the chunks so far. */
  long[][] directory() {
    return requireNonNull(directory.get());
  }
}
