package dev.iguazu.executor.storage;

import dev.iguazu.executor.vector.Capacity;
import java.util.List;

/** Longs in the narrowest primitive array that holds them all. */
final class PackedLongs {
  private final Object array;
  private final int size;
  private final long min;
  private final long max;

  private PackedLongs(int size, long min, long max) {
    this.size = size;
    this.min = min;
    this.max = max;
    long magnitude = Math.max(max, ~min);
    if (magnitude <= Byte.MAX_VALUE) {
      array = new byte[size];
    } else if (magnitude <= Short.MAX_VALUE) {
      array = new short[size];
    } else if (magnitude <= Integer.MAX_VALUE) {
      array = new int[size];
    } else {
      array = new long[size];
    }
  }

  static PackedLongs of(long[] values, int count) {
    long min = 0;
    long max = 0;
    for (int i = 0; i < count; i++) {
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
    }
    PackedLongs packed = new PackedLongs(count, min, max);
    packed.write(0, values, count);
    return packed;
  }

  static PackedLongs concatenate(List<PackedLongs> parts) {
    PackedLongs all =
        new PackedLongs(
            parts.stream().mapToInt(part -> part.size).sum(),
            parts.stream().mapToLong(part -> part.min).min().orElse(0),
            parts.stream().mapToLong(part -> part.max).max().orElse(0));
    long[] buffer = new long[0];
    int start = 0;
    for (PackedLongs part : parts) {
      buffer = Capacity.atLeast(buffer, part.size);
      part.read(0, part.size, buffer);
      all.write(start, buffer, part.size);
      start += part.size;
    }
    return all;
  }

  private void write(int start, long[] from, int count) {
    switch (array) {
      case byte[] to -> {
        for (int i = 0; i < count; i++) {
          to[start + i] = (byte) from[i];
        }
      }
      case short[] to -> {
        for (int i = 0; i < count; i++) {
          to[start + i] = (short) from[i];
        }
      }
      case int[] to -> {
        for (int i = 0; i < count; i++) {
          to[start + i] = (int) from[i];
        }
      }
      default -> System.arraycopy(from, 0, (long[]) array, start, count);
    }
  }

  void read(int start, int count, long[] to) {
    switch (array) {
      case byte[] from -> {
        for (int i = 0; i < count; i++) {
          to[i] = from[start + i];
        }
      }
      case short[] from -> {
        for (int i = 0; i < count; i++) {
          to[i] = from[start + i];
        }
      }
      case int[] from -> {
        for (int i = 0; i < count; i++) {
          to[i] = from[start + i];
        }
      }
      default -> System.arraycopy((long[]) array, start, to, 0, count);
    }
  }

  void gather(int start, int[] offsets, int count, long[] to) {
    switch (array) {
      case byte[] from -> {
        for (int i = 0; i < count; i++) {
          to[i] = from[start + offsets[i]];
        }
      }
      case short[] from -> {
        for (int i = 0; i < count; i++) {
          to[i] = from[start + offsets[i]];
        }
      }
      case int[] from -> {
        for (int i = 0; i < count; i++) {
          to[i] = from[start + offsets[i]];
        }
      }
      default -> {
        long[] from = (long[]) array;
        for (int i = 0; i < count; i++) {
          to[i] = from[start + offsets[i]];
        }
      }
    }
  }
}
