package dev.iguazu.executor.expression;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.vector.ColumnSource;
import dev.iguazu.executor.vector.RowNumbers;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one thread has at one point of a pipeline. A batch holds no values, only which rows
 * of its parent and of its own sources it stands for. A column is fetched when an expression first
 * asks for it, so filters and joins never copy columns, and kernels always see dense vectors.
 */
public final class Batch {
  private final @Nullable Batch parent;
  private final Map<? extends Scalar, ? extends ColumnSource> sources;
  private final Map<Column, ColumnRead> reads = new HashMap<>();
  private final Map<Scalar, Expression> compiled = new HashMap<>();

  private final int depth;

  /** The column of row numbers in the sources, if those never change. */
  private @Nullable Column rowNumber;

  private long version;
  private int size;
  private int @Nullable [] parentRows;
  private int sourceStart;
  private int @Nullable [] sourceRows;

  private Batch(@Nullable Batch parent, Map<? extends Scalar, ? extends ColumnSource> sources) {
    this.parent = parent;
    this.depth = parent == null ? 1 : parent.depth + 1;
    this.sources = sources;
  }

  /** Returns a batch that starts a pipeline. */
  public static Batch over(Map<? extends Scalar, ? extends ColumnSource> sources) {
    return new Batch(null, sources);
  }

  /** Returns a batch for some of this one's rows. */
  public Batch view() {
    return extendedBy(Map.of());
  }

  /** Returns a batch for some of this one's rows, each paired with a row of further columns. */
  public Batch extendedBy(Map<? extends Scalar, ? extends ColumnSource> columns) {
    return new Batch(this, columns);
  }

  /** Likewise, for columns whose rows stay the same from batch to batch. */
  public Batch joinedTo(Map<? extends Scalar, ? extends ColumnSource> columns) {
    Column numbers = RowNumbers.COLUMN.derive("at depth " + depth, DataType.BIGINT);
    Map<Scalar, ColumnSource> all = new HashMap<>(columns);
    all.put(numbers, new RowNumbers());
    Batch joined = extendedBy(all);
    joined.rowNumber = numbers;
    return joined;
  }

  /**
   * Returns a column whose value decides another's: the number of its row if it was {@linkplain
   * #joinedTo joined}.
   */
  public Column rowNumberOrSelf(Column column) {
    Batch origin = this;
    while (origin.parent != null && !origin.sources.containsKey(column)) {
      origin = origin.parent;
    }
    return origin.rowNumber == null ? column : origin.rowNumber;
  }

  /** Moves on to consecutive rows of the sources. */
  public void scan(int start, int count) {
    sourceStart = start;
    sourceRows = null;
    select(null, count);
  }

  /** Moves on to the listed rows of the sources. */
  public void pick(int[] rows, int count) {
    sourceStart = 0;
    pair(null, rows, count);
  }

  /** Moves on to the given rows of the parent: all of them for null. */
  public void select(int @Nullable [] rows, int count) {
    parentRows = rows;
    size = count;
    version++;
  }

  /** Moves on to pairs of a row of the parent, as in {@link #select}, and a row of the sources. */
  public void pair(int @Nullable [] rows, int[] partners, int count) {
    sourceRows = partners;
    select(rows, count);
  }

  public int size() {
    return size;
  }

  /** Returns the expression that evaluates a scalar on this batch. Equal scalars share one. */
  public Expression compile(Scalar scalar) {
    if (scalar instanceof Column column) {
      return read(column);
    }
    Expression expression = compiled.get(scalar);
    if (expression == null) {
      expression = Kernels.choose(scalar, this);
      compiled.put(scalar, expression);
    }
    return expression;
  }

  /** Links the batches from the column's origin to here, in a loop since they may be thousands. */
  private ColumnRead read(Column column) {
    Deque<Batch> path = new ArrayDeque<>();
    Batch batch = this;
    while (!batch.reads.containsKey(column) && !batch.sources.containsKey(column)) {
      path.push(batch);
      batch = requireNonNull(batch.parent, () -> "no input has the column " + column);
    }
    ColumnRead read = batch.reads.get(column);
    if (read == null) {
      read = new ColumnRead(batch, column, null);
      batch.reads.put(column, read);
    }
    for (Batch child : path) {
      read = new ColumnRead(child, column, read);
      child.reads.put(column, read);
    }
    return read;
  }

  /** Returns a number that changes whenever the rows do. */
  long version() {
    return version;
  }

  int @Nullable [] parentRows() {
    return parentRows;
  }

  int @Nullable [] sourceRows() {
    return sourceRows;
  }

  /** Fetches the given rows of one of the sources: consecutive rows for null. */
  void fetch(Column column, int @Nullable [] rows, int count, Vector target) {
    ColumnSource source = requireNonNull(sources.get(column));
    if (rows == null) {
      source.read(sourceStart, count, target);
    } else {
      source.gather(sourceStart, rows, count, target);
    }
  }
}
