package dev.iguazu.algebra.join;

import java.util.Arrays;
import java.util.StringJoiner;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of a join graph's inputs, by number. The first 64 are one {@code long}, which is
 * all that most graphs need and all that exact search uses.
 */
public final class RelationSet {
  private static final long[] NO_WORDS = {};

  public static final RelationSet EMPTY = new RelationSet(0, NO_WORDS);

  private final long low;
  // The inputs from 64 up. The last word is never zero, so that equal sets have equal arrays.
  private final long[] high;

  private RelationSet(long low, long[] high) {
    this.low = low;
    this.high = high;
  }

  public static RelationSet ofBits(long bits) {
    return new RelationSet(bits, NO_WORDS);
  }

  public static RelationSet of(int relation) {
    if (relation < Long.SIZE) {
      return ofBits(1L << relation);
    }
    long[] high = new long[relation / Long.SIZE];
    high[high.length - 1] = 1L << relation;
    return new RelationSet(0, high);
  }

  /** Returns the set of one or more relations. */
  public static RelationSet of(int[] relations) {
    long[] words = new long[Arrays.stream(relations).max().orElseThrow() / Long.SIZE + 1];
    for (int relation : relations) {
      words[relation / Long.SIZE] |= 1L << relation;
    }
    return ofWords(words);
  }

  private static RelationSet ofWords(long[] words) {
    return new RelationSet(words[0], Arrays.copyOfRange(words, 1, words.length));
  }

  /** Returns the relations from 0 up to a count, which is at least 1. */
  public static RelationSet below(int count) {
    long[] words = new long[Math.ceilDiv(count, Long.SIZE)];
    Arrays.fill(words, -1L);
    words[words.length - 1] >>>= -count;
    return ofWords(words);
  }

  /** Whether {@link #bits} is the whole set. */
  public boolean isNarrow() {
    return high.length == 0;
  }

  /** Returns the members below 64. */
  public long bits() {
    return low;
  }

  public boolean isEmpty() {
    return low == 0 && isNarrow();
  }

  public int size() {
    int size = Long.bitCount(low);
    for (long word : high) {
      size += Long.bitCount(word);
    }
    return size;
  }

  public boolean contains(int relation) {
    return (word(relation / Long.SIZE) & (1L << relation)) != 0;
  }

  public boolean containsAll(RelationSet other) {
    long missing = other.low & ~low;
    for (int i = 0; missing == 0 && i < other.high.length; i++) {
      missing = other.high[i] & ~word(i + 1);
    }
    return missing == 0;
  }

  public boolean intersects(RelationSet other) {
    long shared = low & other.low;
    for (int i = Math.min(high.length, other.high.length) - 1; shared == 0 && i >= 0; i--) {
      shared = high[i] & other.high[i];
    }
    return shared != 0;
  }

  public RelationSet union(RelationSet other) {
    if (high.length < other.high.length) {
      return other.union(this);
    }
    long[] words = other.isNarrow() ? high : high.clone();
    for (int i = 0; i < other.high.length; i++) {
      words[i] |= other.high[i];
    }
    return new RelationSet(low | other.low, words);
  }

  public RelationSet intersection(RelationSet other) {
    return minus(minus(other));
  }

  public RelationSet minus(RelationSet other) {
    int length = high.length;
    while (length > 0 && (high[length - 1] & ~other.word(length)) == 0) {
      length--;
    }
    long[] words = length == 0 ? NO_WORDS : new long[length];
    for (int i = 0; i < length; i++) {
      words[i] = high[i] & ~other.word(i + 1);
    }
    return new RelationSet(low & ~other.low, words);
  }

  /** Returns the least member, or -1. */
  public int first() {
    return after(-1);
  }

  /** Returns the least member above the given number, or -1. */
  public int after(int relation) {
    int index = (relation + 1) / Long.SIZE;
    long remaining = word(index) & (-1L << (relation + 1));
    while (remaining == 0) {
      if (index >= high.length) {
        return -1;
      }
      remaining = high[index++];
    }
    return index * Long.SIZE + Long.numberOfTrailingZeros(remaining);
  }

  public int[] toArray() {
    int[] members = new int[size()];
    for (int i = 0, relation = -1; i < members.length; i++) {
      relation = after(relation);
      members[i] = relation;
    }
    return members;
  }

  public void forEach(IntConsumer action) {
    for (int relation = first(); relation >= 0; relation = after(relation)) {
      action.accept(relation);
    }
  }

  private long word(int index) {
    return index == 0 ? low : index <= high.length ? high[index - 1] : 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RelationSet set && low == set.low && Arrays.equals(high, set.high);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(high) + Long.hashCode(low);
  }

  @Override
  public String toString() {
    StringJoiner members = new StringJoiner(", ", "{", "}");
    forEach(relation -> members.add(Integer.toString(relation)));
    return members.toString();
  }
}
