package dev.iguazu.executor.pipeline;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Keys;
import dev.iguazu.executor.vector.RowNumbers;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Rows that are held in memory, in one vector for each column or computed key. */
public final class Rows {
  private final List<? extends Scalar> columns;
  private final Vector[] vectors;
  private int size;

  /** Makes an empty set of rows to append to. */
  public Rows(List<? extends Scalar> columns) {
    this(columns, new Vector[columns.size()], 0);
    Arrays.setAll(vectors, i -> new Vector(columns.get(i).type()));
  }

  public Rows(List<? extends Scalar> columns, Vector[] vectors, int size) {
    this.columns = columns;
    this.vectors = vectors;
    this.size = size;
  }

  /** Puts parts that have the given columns one after another. */
  public static Rows concatenate(
      List<? extends Scalar> columns, List<Rows> parts, Workers workers) {
    if (parts.size() == 1) {
      return parts.getFirst();
    }
    Rows all = new Rows(columns);
    all.size = Capacity.checked(parts.stream().mapToLong(Rows::size).sum());
    workers.allowance().hold((long) all.size * columns.size() * Long.BYTES);
    int[] starts = new int[parts.size() + 1];
    for (int part = 0; part < parts.size(); part++) {
      starts[part + 1] = starts[part] + parts.get(part).size;
    }
    List<Boolean> isLaidOut =
        workers.map(
            columns.size(),
            all.size,
            column ->
                all.vectors[column].layOutOrAppend(
                    Lists.map(parts, part -> part.vectors[column]), all.size));
    workers.forEach(
        parts.size(),
        all.size,
        part -> {
          for (int column = 0; column < columns.size(); column++) {
            if (isLaidOut.get(column)) {
              all.vectors[column].place(parts.get(part).vectors[column], starts[part]);
            }
          }
        });
    return all;
  }

  public int size() {
    return size;
  }

  public int width() {
    return vectors.length;
  }

  public Vector vector(int column) {
    return vectors[column];
  }

  public Vector[] vectors(List<? extends Scalar> wanted) {
    Vector[] found = new Vector[wanted.size()];
    Arrays.setAll(found, i -> vectors[columns.indexOf(wanted.get(i))]);
    return found;
  }

  public Map<Scalar, Vector> byColumn() {
    Map<Scalar, Vector> byColumn = new HashMap<>();
    for (int i = 0; i < vectors.length; i++) {
      byColumn.put(columns.get(i), vectors[i]);
    }
    return byColumn;
  }

  void reserve(int rows) {
    for (Vector vector : vectors) {
      vector.reserve(rows);
    }
  }

  public void append(Vector[] values, int count) {
    size = Capacity.checked((long) size + count);
    for (int i = 0; i < vectors.length; i++) {
      vectors[i].append(values[i]);
    }
  }

  /** Returns the memory that its vectors take. */
  public long bytes() {
    return Keys.bytes(vectors);
  }

  /** Returns the same rows with more columns. */
  public Rows beside(List<Column> names, Vector[] added) {
    return new Rows(
        Lists.concatenate(columns, names),
        Stream.of(vectors, added).flatMap(Arrays::stream).toArray(Vector[]::new),
        size);
  }

  /** Returns the same rows with their {@link RowNumbers}. */
  public Rows numbered() {
    Vector numbers = new Vector(RowNumbers.COLUMN.type());
    new RowNumbers().read(0, size, numbers);
    return beside(List.of(RowNumbers.COLUMN), new Vector[] {numbers});
  }

  /** Returns the same vectors as other columns. */
  public Rows renamed(List<Column> names) {
    return new Rows(names, vectors, size);
  }

  /** Returns the given rows, in that order. */
  public Rows select(int[] rows, Workers workers) {
    Rows selected = new Rows(columns);
    selected.size = rows.length;
    workers.allowance().hold((long) rows.length * columns.size() * Long.BYTES);
    workers.forEach(
        vectors.length,
        rows.length,
        column -> vectors[column].gather(0, rows, rows.length, selected.vectors[column]));
    return selected;
  }

  /**
   * Returns the rows with each moved to its place. That is quick where the places form few runs.
   */
  public Rows scatter(int[] places, Workers workers) {
    Rows moved = new Rows(columns);
    moved.size = size;
    workers.allowance().hold((long) size * columns.size() * Long.BYTES);
    workers.forEach(
        vectors.length,
        size,
        column -> moved.vectors[column].layOutOrAppend(List.of(vectors[column]), size));
    workers.forEachRange(
        size,
        (from, to) -> {
          for (int column = 0; column < vectors.length; column++) {
            moved.vectors[column].scatter(vectors[column], places, from, to);
          }
        });
    return moved;
  }
}
