package dev.iguazu.executor.scan;

import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.Extent;
import dev.iguazu.executor.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that one side of a join has in a key: a bitmap if they are dense, else a Bloom filter.
 */
final class KeyFilter {
  private static final long BITS_PER_KEY = 1024;
  private static final long FREE_BITS = 1 << 22;
  private static final long MOST_BITS = 1 << 30;

  /** More keys are not worth looking up in an index, and are not kept. */
  private static final int MOST_TO_LIST = 1 << 21;

  final ValueSet values;
  final @Nullable Vector keys;
  final int size;

  KeyFilter(Vector keys, Workers workers) {
    this.values = setOf(keys, workers);
    this.keys = keys.size() <= MOST_TO_LIST ? keys : null;
    this.size = keys.size();
  }

  private static ValueSet setOf(Vector keys, Workers workers) {
    if (!keys.comparesAsLongs()) {
      return new BloomFilter(keys);
    }
    Extent extent = Extent.of(keys);
    if (!extent.isWithin(Math.clamp(keys.size() * BITS_PER_KEY, FREE_BITS, MOST_BITS))) {
      return new BloomFilter(keys);
    }
    // A bitmap for each thread pays only where it is small beside the keys.
    int parts =
        Math.clamp(
            keys.size() / (extent.length() / 32 + workers.granularity().morselRows()),
            1,
            workers.threads());
    List<Bitmap> bitmaps =
        workers.map(
            parts,
            keys.size(),
            part -> {
              Bitmap bitmap = new Bitmap(extent.min(), (int) extent.length());
              long[] longs = keys.values();
              int end = (int) ((part + 1L) * keys.size() / parts);
              for (int row = (int) ((long) part * keys.size() / parts); row < end; row++) {
                if (!keys.isNull(row)) {
                  bitmap.add(longs[row]);
                }
              }
              return bitmap;
            });
    bitmaps.subList(1, parts).forEach(bitmaps.getFirst()::addAll);
    return bitmaps.getFirst();
  }
}
