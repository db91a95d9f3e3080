package dev.iguazu.executor.pipeline;

import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.expression.Expression;
import dev.iguazu.algebra.scalar.Column;
import java.util.Arrays;
import dev.iguazu.executor.vector.ColumnSource;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.Collections;
import java.util.TreeMap;
import dev.iguazu.executor.vector.Capacity;
import java.util.Map;
import java.util.HashMap;
import dev.iguazu.executor.vector.Vector;
import java.util.List;

/** A column that holds the number of each row of its source. */
public final class RowNumbers implements ColumnSource {
  public static final Column COLUMN = new Column(Column.deriveId(0, 0), "", "row", DataType.BIGINT);

  @Override
  public void read(int start, int count, Vector target) {
    long[] numbers = target.reset(count);
    for (int i = 0; i < count; i++) {
      numbers[i] = (long) start + i;
    }
  }

  @Override
  public void gather(int start, int[] offsets, int count, Vector target) {
    long[] numbers = target.reset(count);
    for (int i = 0; i < count; i++) {
      numbers[i] = (long) start + offsets[i];
    }
  }

  /** Returns some columns together with this one. */
  public static Map<Scalar, ColumnSource> addedTo(Map<? extends Scalar, ? extends ColumnSource> columns) {
    Map<Scalar, ColumnSource> all = new HashMap<>(columns);
    all.put(COLUMN, new RowNumbers());
    return all;
  }

  public static Rows addedTo(Rows rows) {
  Vector numbers = new Vector(COLUMN.type());
  new RowNumbers().read(0, rows.size(), numbers);
  return rows.beside(List.of(COLUMN), new Vector[] {numbers});
}

/** Runs a pipeline whose source has this column, and returns the rows that pass, in order. */
  public static int[] collect(Pipeline pipeline, Workers workers) {
    Map<Integer, int[]> partsByMorsel = Collections.synchronizedMap(new TreeMap<>());
    pipeline.run(workers, batch -> new Listing(batch.compile(COLUMN), partsByMorsel));
    int[] all = new int[partsByMorsel.values().stream().mapToInt(part -> part.length).sum()];
    int filled = 0;
    for (int[] part : partsByMorsel.values()) {
      System.arraycopy(part, 0, all, filled, part.length);
      filled += part.length;
    }
    return all;
  }

  private static final class Listing implements Sink {
    private final Expression numbers;
    private final Map<Integer, int[]> partsByMorsel;
    private int[] rows = new int[0];
    private int size;

    Listing(Expression numbers, Map<Integer, int[]> partsByMorsel) {
      this.numbers = numbers;
      this.partsByMorsel = partsByMorsel;
    }

    @Override
    public void consume(Morsel morsel) {
      Vector given = numbers.evaluate();
      long[] values = given.values();
      rows = Capacity.atLeast(rows, size + given.size());
      for (int i = 0; i < given.size(); i++) {
        rows[size + i] = (int) values[i];
      }
      size += given.size();
    }

    @Override
    public void finish(Morsel morsel) {
      if (size > 0) {
        partsByMorsel.put(morsel.index(), Arrays.copyOf(rows, size));
        size = 0;
      }
    }
  }
}
