package dev.iguazu.executor.multiway;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expression;
import dev.iguazu.executor.pipeline.Allowance;
import dev.iguazu.executor.pipeline.Stage;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.ColumnSource;
import dev.iguazu.executor.vector.RowNumbers;
import dev.iguazu.executor.vector.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** One thread's search. It turns codes of the first variable into rows of the join. */
final class Bindings implements Stage {
  private static final int STEPS_BETWEEN_CHECKS = 1 << 14;

  private final Expression firstCodes;
  private final Allowance allowance;
  private final Intersection[] listed;
  private final Counter[] counters;
  private final boolean repeatsRows;
  private final boolean isCountRead;
  private final int[][] codes;
  private final Vector counts;
  private final Batch output;
  private final int batchRows;
  private int depth;
  private int steps;

  /** How many more rows the current binding stands for. */
  private long pending;

  Bindings(Batch roots, MultiwayRunner join, Workers workers) {
    this.firstCodes = roots.compile(RowNumbers.COLUMN);
    this.allowance = workers.allowance();
    this.batchRows = workers.granularity().batchRows();
    int[][] paths =
        join.tries.stream().map(trie -> new int[trie.variables.length]).toArray(int[][]::new);
    IntFunction<Intersection> searches =
        variable -> new Intersection(variable, join.domains[variable], join.tries, paths);
    this.listed = join.order.listed.stream().map(searches::apply).toArray(Intersection[]::new);
    this.counters = countersOf(join.order.counted, searches);
    this.codes = new int[listed.length][batchRows];
    Map<Column, ColumnSource> columns = new HashMap<>();
    join.outputs.forEach((column, origin) ->
        columns.put(
            column,
            new Decoded(origin.values(), codes[join.order.listed.indexOf(origin.variable())])));
    this.repeatsRows = join.count == null;
    this.isCountRead = join.isCountRead;
    this.counts = new Vector(DataType.BIGINT);
    if (join.count != null) {
      columns.put(join.count, counts);
    }
    this.output = Batch.over(columns);
  }

  private Counter[] countersOf(
      List<VariableOrder.Branch> branches, IntFunction<Intersection> searches) {
    return branches.stream()
        .map(branch ->
            new Counter(searches.apply(branch.variable()), countersOf(branch.parts(), searches)))
        .toArray(Counter[]::new);
  }

  @Override
  public Batch output() {
    return output;
  }

  @Override
  public void first() {
    Vector given = firstCodes.evaluate();
    listed[0].openRange(given.code(0), given.code(0) + given.size());
    depth = 0;
    pending = 0;
    next();
  }

  @Override
  public boolean next() {
    long[] rowCounts = counts.reset(batchRows);
    int size = 0;
    for (; size < batchRows && (pending > 0 || nextBinding()); size++) {
      for (int i = 0; i < listed.length; i++) {
        codes[i][size] = listed[i].code();
      }
      if (pending == Counts.TOO_MANY && isCountRead) {
        throw new EvaluationException("a join has more rows than a bigint can count");
      }
      rowCounts[size] = pending;
      pending = repeatsRows ? pending - 1 : 0;
    }
    output.scan(0, size);
    return size > 0;
  }

  private boolean nextBinding() {
    while (depth >= 0) {
      step();
      if (!listed[depth].next()) {
        depth--;
      } else if (depth + 1 < listed.length) {
        listed[++depth].open();
      } else {
        pending = product(counters);
        for (int i = 0; pending > 0 && i < listed.length; i++) {
          pending = Counts.product(pending, listed[i].weight());
        }
        if (pending > 0) {
          return true;
        }
      }
    }
    return false;
  }

  private static long product(Counter[] parts) {
    long product = 1;
    for (int i = 0; product > 0 && i < parts.length; i++) {
      product = Counts.product(product, parts[i].count());
    }
    return product;
  }

  private void step() {
    if (++steps % STEPS_BETWEEN_CHECKS == 0) {
      allowance.checkNotCancelled();
    }
  }

  /** Counts the ways to bind a variable and those below it. */
  private final class Counter {
    private final Intersection values;
    private final Counter[] parts;

    Counter(Intersection values, Counter[] parts) {
      this.values = values;
      this.parts = parts;
    }

    long count() {
      step();
      values.open();
      if (parts.length == 0 && values.plainLength() >= 0) {
        return values.plainLength();
      }
      long sum = 0;
      while (values.next()) {
        sum = Counts.sum(sum, Counts.product(values.weight(), product(parts)));
      }
      return sum;
    }
  }

  /** A column of the output, which is known by a code for each row. */
  private static final class Decoded implements ColumnSource {
    private final Vector values;
    private final int[] codes;
    private final int[] chosen;

    Decoded(Vector values, int[] codes) {
      this.values = values;
      this.codes = codes;
      this.chosen = new int[codes.length];
    }

    @Override
    public void read(int start, int count, Vector target) {
      System.arraycopy(codes, start, chosen, 0, count);
      values.gather(0, chosen, count, target);
    }

    @Override
    public void gather(int start, int[] offsets, int count, Vector target) {
      for (int i = 0; i < count; i++) {
        chosen[i] = codes[start + offsets[i]];
      }
      values.gather(0, chosen, count, target);
    }
  }
}
