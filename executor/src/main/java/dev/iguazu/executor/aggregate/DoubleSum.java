package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.function.Doubles;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;

/** Sums doubles. The last digits depend on how the rows were split among threads. */
final class DoubleSum implements Sum {
  private double[] sums = new double[0];

  @Override
  public void grow(int groupCount) {
    if (groupCount > sums.length) {
      int filled = sums.length;
      sums = Arrays.copyOf(sums, Capacity.grown(filled, groupCount));
      // Adding -0 changes no value, whereas adding 0 would lose the sign of a zero.
      Arrays.fill(sums, filled, sums.length, -0.0);
    }
  }

  @Override
  public void add(Vector[] arguments, int[] groups) {
    Vector values = arguments[0];
    for (int i = 0; i < values.size(); i++) {
      if (!values.isNull(i)) {
        add(groups[i], values.doubleAt(i));
      }
    }
  }

  private void add(int group, double value) {
    sums[group] = Doubles.apply(Arithmetic.Operator.ADD, sums[group], value);
  }

  @Override
  public void merge(Accumulator other, int[] otherGroups, int[] groups, int count) {
    double[] otherSums = ((DoubleSum) other).sums;
    for (int i = 0; i < count; i++) {
      add(groups[i], otherSums[otherGroups[i]]);
    }
  }

  @Override
  public void divide(int group, long divisor, Vector result) {
    result.values()[group] = Double.doubleToRawLongBits(sums[group] / (double) divisor);
  }
}
