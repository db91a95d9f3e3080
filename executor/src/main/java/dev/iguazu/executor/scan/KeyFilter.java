package dev.iguazu.executor.scan;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.ColumnSource;
import dev.iguazu.executor.vector.Extent;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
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

  /** The keys themselves, in parts. */
  final @Nullable List<Vector> keys;

  final int size;

  /** Takes the values of some rows of a column. */
  KeyFilter(ColumnSource column, DataType type, Candidates rows, Workers workers) {
    size = rows.size();
    int count = workers.partitionCount(size);
    Extent[] extents = new Extent[count];
    List<Vector> parts =
        workers.map(
            count,
            size,
            part -> {
              Vector some = new Vector(type);
              rows.part(part, count).read(column, some);
              extents[part] = Extent.of(some);
              return some;
            });
    Extent extent = Arrays.stream(extents).reduce(Extent.NONE, Extent::union);
    boolean isDense =
        Lists.all(parts, Vector::comparesAsLongs)
            && extent.isWithin(Math.clamp(size * BITS_PER_KEY, FREE_BITS, MOST_BITS));
    values = isDense ? bitmapOf(parts, extent, workers) : new BloomFilter(parts, size);
    keys = size <= MOST_TO_LIST ? parts : null;
  }

  private Bitmap bitmapOf(List<Vector> parts, Extent extent, Workers workers) {
    // A bitmap for each thread pays only where it is small beside the keys.
    int count =
        Math.clamp(
            size / (extent.length() / Long.SIZE + 1), 1, Math.min(workers.threads(), parts.size()));
    List<Bitmap> bitmaps =
        workers.map(
            count,
            size,
            first -> {
              Bitmap bitmap = new Bitmap(extent.min(), (int) extent.length());
              for (int part = first; part < parts.size(); part += count) {
                bitmap.addAll(parts.get(part));
              }
              return bitmap;
            });
    bitmaps.subList(1, count).forEach(bitmaps.getFirst()::addAll);
    return bitmaps.getFirst();
  }
}
