package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.function.Decimals;
import dev.iguazu.algebra.function.Integers;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.vector.Vector;
import dev.iguazu.executor.vector.WideDecimals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.agrona.collections.Int2ObjectHashMap;

/**
 * Sums integers or decimals in a long for each group, unchecked while all the values so far could
 * not overflow one together. After that it carries into an excess. What even that cannot hold
 * spills into a BigDecimal, so only a final result can overflow, whatever the order of the rows.
 */
final class ExactSum implements Sum {
  private static final double SAFE_TOTAL = 0x1p62;
  private static final long SAFE_EXCESS = 1L << 61;

  private final Vector sums;
  private final Int2ObjectHashMap<BigDecimal> spills = new Int2ObjectHashMap<>();

  /** No sum is further from zero. */
  private double bound;

  ExactSum(int scale) {
    sums = new Vector(DataType.decimal(DataType.MAX_PRECISION, scale));
  }

  @Override
  public void reserve(int groupCount) {
    sums.reserve(groupCount);
  }

  @Override
  public void grow(int groupCount) {
    sums.resize(groupCount);
  }

  @Override
  public void add(Vector[] arguments, int[] groups) {
    Vector values = arguments[0];
    long[] longs = values.values();
    long[] totals = sums.values();
    int count = values.size();
    bound += values.magnitude() * count;
    if (bound >= SAFE_TOTAL) {
      for (int i = 0; i < count; i++) {
        if (!values.isNull(i)) {
          addChecked(groups[i], values, i);
        }
      }
    } else if (values.mayHaveNulls()) {
      for (int i = 0; i < count; i++) {
        totals[groups[i]] += longs[i] & (values.isNull(i) ? 0 : -1);
      }
    } else if (sums.size() == 1) {
      long total = 0;
      for (int i = 0; i < count; i++) {
        total += longs[i];
      }
      totals[0] += total;
    } else {
      for (int i = 0; i < count; i++) {
        totals[groups[i]] += longs[i];
      }
    }
  }

  private void addChecked(int group, Vector values, int row) {
    long before = sums.values()[group];
    long value = values.values()[row];
    long excess = values.excess(row);
    if (excess != 0
        && (Math.abs(excess) > SAFE_EXCESS || Math.abs(sums.excess(group)) > SAFE_EXCESS)) {
      spill(group, values.decimalAt(row));
      return;
    }
    sums.values()[group] = before + value;
    excess += WideDecimals.carry(before, value);
    if (excess != 0) {
      sums.writableExcesses()[group] += excess;
    }
  }

  private void spill(int group, BigDecimal value) {
    spills.put(group, value.add(spills.getOrDefault(group, BigDecimal.ZERO)));
  }

  @Override
  public void merge(Accumulator other, int[] otherGroups, int[] groups, int count) {
    ExactSum partial = (ExactSum) other;
    bound = Double.POSITIVE_INFINITY;
    for (int i = 0; i < count; i++) {
      addChecked(groups[i], partial.sums, otherGroups[i]);
      BigDecimal spilled = partial.spills.isEmpty() ? null : partial.spills.get(otherGroups[i]);
      if (spilled != null) {
        spill(groups[i], spilled);
      }
    }
  }

  @Override
  public void divide(int group, long divisor, Vector result) {
    DataType type = result.type();
    boolean isSpilled = !spills.isEmpty() && spills.containsKey(group);
    if (!isSpilled && divideInLongs(group, divisor, result)) {
      return;
    }
    BigDecimal sum = sums.decimalAt(group).add(spills.getOrDefault(group, BigDecimal.ZERO));
    BigDecimal quotient =
        sum.divide(BigDecimal.valueOf(divisor), type.scale(), RoundingMode.HALF_UP);
    if (type.kind().isInteger()) {
      result.values()[group] = Integers.fromDecimal(quotient, type);
    } else {
      result.set(group, Decimals.fit(quotient, type));
    }
  }

  private boolean divideInLongs(int group, long divisor, Vector result) {
    long sum = sums.values()[group];
    long excess = sums.excess(group);
    int digits = result.type().scale() - sums.type().scale();
    if (result.type().kind().isInteger()) {
      result.values()[group] = sum;
      return excess == 0 && divisor == 1;
    }
    if (divisor == 1 && digits == 0) {
      return WideDecimals.store(sum, excess, result, group);
    }
    return excess == 0 && WideDecimals.divide(sum, digits, divisor, result, group);
  }
}
