package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;

/**
 * Keeps the mean, and the sum of squared distances from it, by the updates of Welford and Chan. A
 * sum of squares would lose all digits of values that are large and close together.
 */
final class Variance implements Accumulator {
  private long[] counts = new long[0];
  private double[] means = new double[0];
  private double[] squares = new double[0];

  @Override
  public void grow(int groupCount) {
    if (groupCount > counts.length) {
      counts = Capacity.atLeast(counts, groupCount);
      means = Arrays.copyOf(means, counts.length);
      squares = Arrays.copyOf(squares, counts.length);
    }
  }

  @Override
  public void add(Vector[] arguments, int[] groups) {
    Vector values = arguments[0];
    for (int i = 0; i < values.size(); i++) {
      if (!values.isNull(i)) {
        double value = values.doubleAt(i);
        add(groups[i], 1, value, Double.isFinite(value) ? 0 : Double.NaN);
      }
    }
  }

  private void add(int group, long count, double mean, double square) {
    long before = counts[group];
    counts[group] += count;
    if (before == 0) {
      means[group] = mean;
      squares[group] = square;
    } else if (count > 0) {
      double distance = mean - means[group];
      double share = (double) count / (double) counts[group];
      means[group] += distance * share;
      squares[group] += square + distance * share * distance * (double) before;
      if (Double.isInfinite(squares[group])) {
        throw new EvaluationException("value out of range: overflow");
      }
    }
  }

  @Override
  public void merge(Accumulator other, int[] otherGroups, int[] groups, int count) {
    Variance partial = (Variance) other;
    for (int i = 0; i < count; i++) {
      int from = otherGroups[i];
      add(groups[i], partial.counts[from], partial.means[from], partial.squares[from]);
    }
  }

  /** Gives the variance of the first groups, or its root. */
  void results(boolean ofSample, boolean root, int groupCount, Vector result) {
    long[] bits = result.reset(groupCount);
    for (int group = 0; group < groupCount; group++) {
      long divisor = counts[group] - (ofSample ? 1 : 0);
      if (divisor > 0) {
        double variance = squares[group] / (double) divisor;
        bits[group] = Double.doubleToRawLongBits(root ? Math.sqrt(variance) : variance);
      } else {
        result.set(group, null);
      }
    }
  }
}
