package dev.iguazu.executor.scan;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Source;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.storage.StoredColumn;
import dev.iguazu.executor.vector.ColumnSource;
import dev.iguazu.executor.vector.Extent;
import dev.iguazu.executor.vector.RowNumbers;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a scan's conditions on one column into a sieve. Comparisons with constants become a span.
 * Any others are evaluated once for each value that the column can hold, if those are few.
 */
final class ColumnConditions {
  /** A value must be expected in so many rows for its verdict to be worth finding beforehand. */
  private static final int ROWS_PER_VALUE = 3;

  private final Column column;
  private final StoredColumn stored;
  private final List<Scalar> inSpan = new ArrayList<>();
  private final List<Scalar> others = new ArrayList<>();
  private @Nullable Extent span;

  ColumnConditions(Column column, StoredColumn stored) {
    this.column = column;
    this.stored = stored;
  }

  void add(Scalar condition) {
    Extent whole = stored.type().kind() == TypeKind.TEXT ? null : stored.domain();
    Extent narrowed = whole == null ? null : narrowed(span == null ? whole : span, condition);
    if (narrowed == null) {
      others.add(condition);
    } else {
      span = narrowed;
      inSpan.add(condition);
    }
  }

  private static @Nullable Extent narrowed(Extent span, Scalar condition) {
    if (condition instanceof Not(IsNull(Column _))) {
      return span;
    }
    Comparison bound = Comparison.ofColumnAndConstant(condition);
    Vector constant =
        bound == null ? null : Vector.of(bound.right().type(), List.of((Literal) bound.right()));
    if (bound == null || constant == null || !constant.isPlain()) {
      return null;
    }
    long value = constant.values()[0];
    Comparison.Operator operator = bound.operator();
    if (operator == Comparison.Operator.NOT_EQUAL
        || value == Long.MIN_VALUE
        || value == Long.MAX_VALUE) {
      return null;
    }
    int gap = operator.holds(0) ? 0 : 1;
    return new Extent(
        operator.holds(-1) ? span.min() : Math.max(span.min(), value + gap),
        operator.holds(1) ? span.max() : Math.min(span.max(), value - gap));
  }

  /** Returns the sieve of the comparisons, unless every row would pass it. */
  @Nullable Sieve spanSieve() {
    if (span == null || (span.equals(stored.domain()) && stored.nullCount() == 0)) {
      return null;
    }
    return new Sieve(
        stored, span.isEmpty() ? new Bitmap(0, 0) : new ValueSet.Span(span.min(), span.max()));
  }

  List<Scalar> inSpan() {
    return inSpan;
  }

  /** Returns the conditions that are no part of the span. */
  List<Scalar> others() {
    return others;
  }

  /** Returns a sieve for the other conditions, if one pays for so many rows and can be made. */
  @Nullable Sieve verdictSieve(double rows, Workers workers) {
    Extent domain = stored.domain();
    if (others.isEmpty() || domain == null || !domain.isWithin((long) (rows / ROWS_PER_VALUE))) {
      return null;
    }
    int values = (int) domain.length();
    Pipeline verdicts =
        new Pipeline(
                new Source(
                    RowNumbers.addedTo(Map.of(column, new Domain(domain.min(), values))),
                    values + 1))
            .filter(others);
    Bitmap passing = new Bitmap(domain.min(), values);
    try {
      for (int offset : PassingRows.of(verdicts, workers)) {
        if (offset < values) {
          passing.add(domain.min() + offset);
        } else if (stored.nullCount() > 0) {
          return null;
        }
      }
    } catch (EvaluationException _) {
      // No row that is tested need have the value that failed.
      return null;
    }
    return new Sieve(stored, passing);
  }

  /** Each long that the column can hold, and then NULL. */
  private final class Domain implements ColumnSource {
    private final long min;
    private final int values;

    Domain(long min, int values) {
      this.min = min;
      this.values = values;
    }

    @Override
    public void read(int start, int count, Vector target) {
      new RowNumbers().read(start, count, target);
      turnIntoValues(target);
    }

    @Override
    public void gather(int start, int[] offsets, int count, Vector target) {
      new RowNumbers().gather(start, offsets, count, target);
      turnIntoValues(target);
    }

    private void turnIntoValues(Vector rows) {
      rows.shareTexts(stored.texts());
      long[] longs = rows.values();
      for (int i = 0; i < rows.size(); i++) {
        if (longs[i] == values) {
          rows.set(i, null);
        }
        longs[i] += min;
      }
    }
  }
}
