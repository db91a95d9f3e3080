package dev.iguazu.costing;

import dev.iguazu.algebra.function.Interpreter;
import dev.iguazu.algebra.function.LikePattern;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.statistics.Sample;
import dev.iguazu.algebra.type.DataType;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** Finds the sampled rows of a table that pass conditions. For one scan. */
final class SampleFilter {
  /**
   * Trying rows one by one is slow, so it stops at so many hits, and the later rows no longer
   * count.
   */
  private static final int ENOUGH_HITS = 60;

  private static final double MOST_EFFORT = 300;

  /** The functions that can make a text of any length from a short one. */
  private static final Set<String> LENGTHENING =
      Set.of("repeat", "lpad", "rpad", "replace", "regexp_replace");

  private final Function<Column, Sample> samples;
  private int size;

  SampleFilter(Function<Column, Sample> samples, int size) {
    this.samples = samples;
    this.size = size;
  }

  /** Whether trying a condition on every sampled row is sure to be quick. */
  static boolean isAffordable(Scalar condition) {
    return effortOf(condition) <= MOST_EFFORT;
  }

  private static double effortOf(Scalar scalar) {
    double effort =
        switch (scalar) {
          case Call call when LENGTHENING.contains(call.function().sqlName()) ->
              Double.POSITIVE_INFINITY;
          case Literal(String text, DataType type) -> 1 + text.length() / 10.0;
          case InList(Scalar operand, List<Literal> constants) -> constants.size();
          default -> 1;
        };
    for (Scalar operand : scalar.operands()) {
      effort += effortOf(operand);
    }
    return effort;
  }

  /** Returns how many of the sampled rows still count. */
  int size() {
    return size;
  }

  /** Returns the rows in some ranges. A single range is first widened to at least so many. */
  BitSet rowsIn(ValueRange.Restriction restriction, int least) {
    Sample sample = samples.apply(restriction.column());
    long[] words = new long[Math.ceilDiv(sample.size(), Long.SIZE)];
    for (ValueRange range : restriction.ranges()) {
      int from = sample.firstRank(range::isReached);
      int to = sample.firstRank(range::isPast);
      int margin = Math.max(0, Math.ceilDiv(least / restriction.ranges().size() - (to - from), 2));
      for (int rank = Math.max(0, from - margin);
          rank < Math.min(sample.ranks(), to + margin);
          rank++) {
        words[sample.rowAt(rank) >> 6] |= 1L << sample.rowAt(rank);
      }
    }
    return BitSet.valueOf(words);
  }

  /** Drops the rows that fail a condition. Some of those beyond {@link #size} may be left. */
  void retain(BitSet rows, Scalar condition) {
    ValueRange.Restriction restriction = ValueRange.Restriction.of(condition);
    if (restriction != null) {
      rows.and(rowsIn(restriction, 0));
    } else if (condition instanceof And and) {
      and.operands().forEach(operand -> retain(rows, operand));
    } else if (condition instanceof Or or) {
      BitSet untried = (BitSet) rows.clone();
      for (Scalar operand : or.operands()) {
        BitSet passing = (BitSet) untried.clone();
        retain(passing, operand);
        untried.andNot(passing);
      }
      rows.andNot(untried);
    } else {
      tryEach(rows, testOf(condition));
    }
  }

  private void tryEach(BitSet rows, IntPredicate test) {
    int hits = 0;
    for (int row = rows.nextSetBit(0); row >= 0 && row < size; row = rows.nextSetBit(row + 1)) {
      if (!test.test(row)) {
        rows.clear(row);
      } else if (++hits == ENOUGH_HITS) {
        size = row + 1;
      }
    }
  }

  private IntPredicate testOf(Scalar condition) {
    boolean wanted = !(condition instanceof Not);
    Scalar positive = condition instanceof Not not ? not.operand() : condition;
    if (positive instanceof Like(Column column, Literal(String pattern, var type), String escape)) {
      Sample sample = samples.apply(column);
      LikePattern compiled = new LikePattern(pattern, escape);
      return row -> sample.get(row) instanceof String text && compiled.matches(text) == wanted;
    }
    if (condition instanceof Comparison(Comparison.Operator operator, Column left, Column right)
        && operator != Comparison.Operator.NOT_DISTINCT) {
      Sample lefts = samples.apply(left);
      Sample rights = samples.apply(right);
      return row -> {
        Object a = lefts.get(row);
        Object b = rights.get(row);
        return a != null && b != null && operator.holds(Values.compare(a, b));
      };
    }
    return row ->
        Interpreter.evaluate(condition, column -> samples.apply(column).get(row))
                instanceof Boolean passes
            && passes;
  }
}
