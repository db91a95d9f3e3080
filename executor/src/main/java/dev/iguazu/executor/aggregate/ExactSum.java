package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.function.Decimals;
import dev.iguazu.algebra.function.Integers;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.agrona.collections.Int2ObjectHashMap;

/**
 * Sums integers or decimals in a long for each group. What that cannot hold spills into a
 * BigDecimal, so only a final result can overflow, whatever the order of the rows.
 */
final class ExactSum implements Sum {
  private final int scale;
  private long[] sums = new long[0];
  private final Int2ObjectHashMap<BigDecimal> spills = new Int2ObjectHashMap<>();

  ExactSum(int scale) {
    this.scale = scale;
  }

  @Override
  public void grow(int groupCount) {
    sums = Capacity.atLeast(sums, groupCount);
  }

  @Override
  public void add(Vector[] arguments, int[] groups) {
    Vector values = arguments[0];
    long[] longs = values.values();
    int count = values.size();
    if (values.isPlain()) {
      for (int i = 0; i < count; i++) {
        add(groups[i], longs[i]);
      }
      return;
    }
    for (int i = 0; i < count; i++) {
      if (values.isNull(i)) {
        continue;
      }
      if (values.excess(i) == 0) {
        add(groups[i], longs[i]);
      } else {
        spill(groups[i], values.decimalAt(i));
      }
    }
  }

  private void add(int group, long value) {
    long before = sums[group];
    long sum = before + value;
    if (((before ^ sum) & (value ^ sum)) < 0) {
      spill(group, BigDecimal.valueOf(before, scale));
      sum = value;
    }
    sums[group] = sum;
  }

  private void spill(int group, BigDecimal value) {
    spills.put(group, value.add(spills.getOrDefault(group, BigDecimal.ZERO)));
  }

  @Override
  public void merge(Accumulator other, int[] otherGroups, int[] groups, int count) {
    ExactSum partial = (ExactSum) other;
    for (int i = 0; i < count; i++) {
      add(groups[i], partial.sums[otherGroups[i]]);
      BigDecimal spilled = partial.spills.get(otherGroups[i]);
      if (spilled != null) {
        spill(groups[i], spilled);
      }
    }
  }

  @Override
  public void divide(int group, long divisor, Vector result) {
    DataType type = result.type();
    if (!spills.containsKey(group)) {
      long quotient =
          type.kind().isInteger()
              ? sums[group] / divisor
              : Decimals.apply(Arithmetic.Operator.DIVIDE, sums[group], scale, divisor, 0, type);
      if (quotient != Decimals.TOO_WIDE) {
        result.values()[group] = quotient;
        return;
      }
    }
    BigDecimal sum =
        BigDecimal.valueOf(sums[group], scale).add(spills.getOrDefault(group, BigDecimal.ZERO));
    BigDecimal quotient =
        sum.divide(BigDecimal.valueOf(divisor), type.scale(), RoundingMode.HALF_UP);
    if (type.kind().isInteger()) {
      result.values()[group] = Integers.fromDecimal(quotient, type);
    } else {
      result.set(group, Decimals.fit(quotient, type));
    }
  }
}
