package dev.iguazu.executor.scan;

import dev.iguazu.executor.vector.Vector;

/** A bit for each long of a range. It is exact for values less than 2<sup>63</sup> from there. */
final class Bitmap implements ValueSet {
  /** Looking through more words takes longer than testing the rows of a block would. */
  private static final int MOST_WORDS_TO_SEARCH = 256;

  private final long min;
  private final int length;

  /** Ends in a bit that is never set, which stands for all that lies outside. */
  private final long[] words;

  Bitmap(long min, int length) {
    this.min = min;
    this.length = length;
    this.words = new long[length / Long.SIZE + 1];
  }

  void add(long value) {
    int offset = (int) (value - min);
    words[offset >>> 6] |= 1L << offset;
  }

  void addAll(Vector values) {
    long[] longs = values.values();
    for (int row = 0; row < values.size(); row++) {
      if (!values.isNull(row)) {
        add(longs[row]);
      }
    }
  }

  void addAll(Bitmap alike) {
    for (int word = 0; word < words.length; word++) {
      words[word] |= alike.words[word];
    }
  }

  @Override
  public int select(Vector values, int[] positions) {
    long[] longs = values.values();
    int count = values.size();
    // A loop of its own, as the compiler makes SIMD of it. Its results are read before they are
    // overwritten.
    for (int i = 0; i < count; i++) {
      long beyond = ((longs[i] - min) & Long.MAX_VALUE) - length;
      positions[i] = (int) (length + (beyond & (beyond >> 63)));
    }
    int found = 0;
    for (int i = 0; i < count; i++) {
      int offset = positions[i];
      positions[found] = i;
      found += (int) (words[offset >>> 6] >>> offset) & 1;
    }
    return found;
  }

  @Override
  public boolean mayMeet(long least, long greatest) {
    long max = min + length - 1;
    if (length == 0 || least > max || greatest < min) {
      return false;
    }
    int first = (int) (Math.max(least, min) - min) >>> 6;
    int last = (int) (Math.min(greatest, max) - min) >>> 6;
    for (int word = first; word <= last; word++) {
      if (words[word] != 0 || word - first > MOST_WORDS_TO_SEARCH) {
        return true;
      }
    }
    return false;
  }
}
