package dev.iguazu.executor.sort;

import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expressions;
import dev.iguazu.executor.pipeline.Morsel;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Sink;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that a sort would put first. Each thread keeps candidates, and cuts them back to
 * the limit whenever they have doubled. The last one kept then bars the way for later rows, whose
 * other columns are never fetched.
 */
public final class LeadingRows {
  private final List<Column> columns;
  private final Ordering ordering;
  private final long limit;
  private final Workers workers;

  private LeadingRows(List<Column> columns, Ordering ordering, long limit, Workers workers) {
    this.columns = columns;
    this.ordering = ordering;
    this.limit = limit;
    this.workers = workers;
  }

  /** Returns, in order, at most {@code limit} rows, which must be positive. */
  public static Rows find(
      Pipeline input, List<Column> columns, Ordering ordering, long limit, Workers workers) {
    return new LeadingRows(columns, ordering, limit, workers).find(input);
  }

  private Rows find(Pipeline input) {
    List<Candidates> parts = input.run(workers, Candidates::new);
    Rows all = Rows.concatenate(columns, parts.stream().map(part -> part.rows).toList(), workers);
    Vector morsels = new Vector(DataType.INTEGER);
    parts.forEach(part -> morsels.append(part.morsels));
    // The threads' rows are interleaved in the input, and their morsels tell how.
    Vector[] keys = Arrays.copyOf(all.vectors(ordering.columns()), ordering.keys().size() + 1);
    keys[keys.length - 1] = morsels;
    return all.select(leading(keys, all.size()), workers);
  }

  private int[] leading(Vector[] keys, int size) {
    int[] sorted = SampleSort.permutation(new RowOrder(ordering, keys), size, workers);
    return Arrays.copyOf(sorted, (int) Math.min(limit, size));
  }

  private final class Candidates implements Sink {
    private final Batch input;
    private final Expressions keys;
    private final Batch admitted;
    private final Expressions values;
    private int[] admittedRows = new int[0];

    private Rows rows = new Rows(columns);
    private Vector morsels = new Vector(DataType.INTEGER);

    /** The order of the rows once they have been cut, which sorts the first {@code limit}. */
    private @Nullable RowOrder afterCut;

    Candidates(Batch input) {
      this.input = input;
      this.keys = new Expressions(ordering.columns(), input);
      this.admitted = input.view();
      this.values = new Expressions(columns, admitted);
    }

    @Override
    public void consume(Morsel morsel) {
      admit();
      if (admitted.size() == 0) {
        return;
      }
      int before = rows.size();
      rows.append(values.evaluate(), admitted.size());
      morsels.resize(rows.size());
      Arrays.fill(morsels.values(), before, rows.size(), morsel.index());
      if (rows.size() / 2 >= limit) {
        cut();
      }
    }

    @Override
    public long heldBytes() {
      return rows.bytes() + morsels.bytes();
    }

    private void admit() {
      if (afterCut == null) {
        admitted.select(null, input.size());
        return;
      }
      Vector[] given = keys.evaluate();
      admittedRows = Capacity.atLeast(admittedRows, input.size());
      int count = 0;
      for (int row = 0; row < input.size(); row++) {
        if (afterCut.compare((int) limit - 1, given, row) > 0) {
          admittedRows[count++] = row;
        }
      }
      admitted.select(admittedRows, count);
    }

    private void cut() {
      int[] kept = leading(rows.vectors(ordering.columns()), rows.size());
      rows = rows.select(kept, workers.withoutLimit());
      Vector keptMorsels = new Vector(DataType.INTEGER);
      morsels.gather(0, kept, kept.length, keptMorsels);
      morsels = keptMorsels;
      afterCut = new RowOrder(ordering, rows.vectors(ordering.columns()));
    }
  }
}
