package dev.iguazu.memo;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * The rules that have been claimed on a group or an expression.
 *
 * <p>Lock-free, for any thread: one atomic OR for each 64 rules. However many threads ask for a
 * rule, exactly one sees its bit clear. A claim publishes nothing; it only says who does the work.
 */
public final class RuleClaims {
  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);

  private final long[] words;

  RuleClaims(int ruleCount) {
    words = new long[RuleMask.wordsFor(ruleCount)];
  }

  /** Claims the wanted rules, and returns those that nobody had claimed before. */
  public RuleMask claim(RuleMask wanted) {
    long[] won = new long[words.length];
    for (int i = 0; i < won.length; i++) {
      won[i] = claim(words, i, wanted.word(i));
    }
    return new RuleMask(won);
  }

  /** Returns the rules claimed so far. */
  public RuleMask claimed() {
    return claimed(words, 0, words.length);
  }

  static RuleMask claimed(long[] words, int from, int count) {
    long[] copy = new long[count];
    Arrays.setAll(copy, i -> (long) WORD.getVolatile(words, from + i));
    return new RuleMask(copy);
  }

  /** Claims bits of one word, wherever it is kept, and returns those won. */
  static long claim(long[] words, int index, long wanted) {
    return wanted & ~(long) WORD.getAndBitwiseOr(words, index, wanted);
  }
}
