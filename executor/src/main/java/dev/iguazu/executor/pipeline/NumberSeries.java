package dev.iguazu.executor.pipeline;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.function.Progression;
import dev.iguazu.algebra.physical.PhysicalOperator.GenerateSeries;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expression;
import dev.iguazu.executor.vector.RowNumbers;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Repeats rows for each number of their series. All the series are laid end to end and that line is
 * cut into equal pieces, which are the rows of a source. So threads share even a single series.
 */
public final class NumberSeries {
  private static final int MAX_PIECES = 1 << 24;

  private final Column column;
  private final Column piece;
  private final Rows input;
  private final Vector starts;
  private final Vector steps;

  /** Where each row's series begins on the line, and then where the line ends. */
  private final long[] offsets;

  private final long pieceLength;

  private NumberSeries(GenerateSeries series, Rows input) {
    this.column = series.column();
    this.piece = column.derive("piece", DataType.BIGINT);
    this.input = input;
    Vector[] bounds = input.vectors(series.scalars());
    this.starts = bounds[0];
    this.steps = bounds[2];
    this.offsets = new long[input.size() + 1];
    for (int row = 0; row < input.size(); row++) {
      long length =
          starts.isNull(row) || bounds[1].isNull(row) || steps.isNull(row)
              ? 0
              : length(starts.values()[row], bounds[1].values()[row], steps.values()[row]);
      offsets[row + 1] = offsets[row] + Math.min(length, Long.MAX_VALUE - offsets[row]);
    }
    this.pieceLength = Math.max(1, Math.ceilDiv(offsets[input.size()], MAX_PIECES));
  }

  /** Runs the input, and returns a pipeline of the kept columns and the numbers. */
  public static Pipeline over(
      Pipeline input, List<Column> kept, GenerateSeries series, Workers workers) {
    List<Scalar> collected = Lists.concatenate(kept, series.scalars());
    return new NumberSeries(series, Collector.collect(input, collected, workers))
        .pipeline(workers.granularity().batchRows());
  }

  /** A length that a long cannot hold is cut short, at a point that no query lives to reach. */
  private static long length(long start, long stop, long step) {
    if (step == 0) {
      throw Progression.zeroStep();
    }
    if (step > 0 ? start > stop : start < stop) {
      return 0;
    }
    long length =
        1 + Long.divideUnsigned(step > 0 ? stop - start : start - stop, step > 0 ? step : -step);
    return length > 0 ? length : Long.MAX_VALUE;
  }

  private Pipeline pipeline(int batchRows) {
    int pieces = (int) Math.ceilDiv(offsets[input.size()], pieceLength);
    return new Pipeline(new Source(Map.of(piece, new RowNumbers()), pieces))
        .then(batch -> new Counting(batch, batchRows));
  }

  /** Turns a batch of consecutive pieces into their numbers. */
  private final class Counting implements Stage {
    private final Expression pieces;
    private final Batch repeated = Batch.over(input.byColumn());
    private final Vector numbers = new Vector(column.type());
    private final Batch output = repeated.extendedBy(Map.of(column, numbers));
    private final int[] inputRows;
    private int row;
    private long position;
    private long end;

    Counting(Batch pieces, int batchRows) {
      this.pieces = pieces.compile(piece);
      this.inputRows = new int[batchRows];
    }

    @Override
    public Batch output() {
      return output;
    }

    @Override
    public void first() {
      Vector given = pieces.evaluate();
      position = given.values()[0] * pieceLength;
      end = position + Math.min(given.size() * pieceLength, offsets[input.size()] - position);
      next();
    }

    @Override
    public boolean next() {
      if (position == end) {
        return false;
      }
      int count = (int) Math.min(inputRows.length, end - position);
      long[] values = numbers.reset(count);
      for (int filled = 0; filled < count; ) {
        while (offsets[row + 1] <= position) {
          row++;
        }
        int length = (int) Math.min(count - filled, offsets[row + 1] - position);
        long step = steps.values()[row];
        long first = starts.values()[row] + (position - offsets[row]) * step;
        for (int i = 0; i < length; i++) {
          values[filled + i] = first + i * step;
        }
        Arrays.fill(inputRows, filled, filled + length, row);
        filled += length;
        position += length;
      }
      repeated.pair(null, inputRows, count);
      output.select(null, count);
      return true;
    }
  }
}
