package dev.iguazu.memo;

import java.util.function.IntPredicate;

/** An immutable set of rule numbers, as wide as the catalogue that gave them out. */
public final class RuleMask {
  private final long[] words;

  RuleMask(long[] words) {
    this.words = words;
  }

  /** Returns those of so many rules that pass a test. */
  public static RuleMask of(int ruleCount, IntPredicate test) {
    long[] words = new long[wordsFor(ruleCount)];
    for (int rule = 0; rule < ruleCount; rule++) {
      if (test.test(rule)) {
        words[rule / Long.SIZE] |= 1L << rule;
      }
    }
    return new RuleMask(words);
  }

  static int wordsFor(int ruleCount) {
    return Math.ceilDiv(ruleCount, Long.SIZE);
  }

  public boolean contains(int rule) {
    return (words[rule / Long.SIZE] & (1L << rule)) != 0;
  }

  public RuleMask and(RuleMask other) {
    long[] both = words.clone();
    for (int i = 0; i < both.length; i++) {
      both[i] &= other.words[i];
    }
    return new RuleMask(both);
  }

  /** Returns the least rule, or -1. */
  public int first() {
    return after(-1);
  }

  /** Returns the least rule above the given number, or -1. */
  public int after(int rule) {
    long unseen = -1L << (rule + 1);
    for (int i = (rule + 1) / Long.SIZE; i < words.length; i++, unseen = -1L) {
      if ((words[i] & unseen) != 0) {
        return i * Long.SIZE + Long.numberOfTrailingZeros(words[i] & unseen);
      }
    }
    return -1;
  }

  long word(int index) {
    return words[index];
  }
}
