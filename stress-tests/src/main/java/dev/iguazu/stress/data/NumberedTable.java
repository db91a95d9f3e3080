package dev.iguazu.stress.data;

import dev.iguazu.algebra.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Builds a table whose key, {@code id}, counts from 0 and decides all its other values. */
final class NumberedTable {
  private final String name;
  private final int rowCount;
  private final List<GeneratedColumn<Integer>> columns = new ArrayList<>();
  private final List<String> constraints = new ArrayList<>(List.of("PRIMARY KEY (id)"));

  NumberedTable(String name, int rowCount) {
    this.name = name;
    this.rowCount = rowCount;
    columns.add(new GeneratedColumn.Numbers<>("id", DataType.INTEGER, id -> id));
  }

  /** Starts a table with a row for each of some names, separated by commas. */
  static NumberedTable ofNames(String table, String names) {
    List<String> list = List.of(names.split(", ", -1));
    return new NumberedTable(table, list.size()).text("name", list::get);
  }

  int rowCount() {
    return rowCount;
  }

  NumberedTable number(String column, DataType type, ToLongFunction<Integer> value) {
    columns.add(new GeneratedColumn.Numbers<>(column, type, value));
    return this;
  }

  NumberedTable text(String column, Function<Integer, String> value) {
    columns.add(new GeneratedColumn.Texts<>(column, value));
    return this;
  }

  /** Adds a foreign key, named after its parent. */
  NumberedTable references(NumberedTable parent, ToLongFunction<Integer> parentId) {
    String column = parent.name + "_id";
    constraints.add("FOREIGN KEY (" + column + ") REFERENCES " + parent.name);
    return number(column, DataType.INTEGER, parentId);
  }

  /** Adds a foreign key that gives each parent an equal run of consecutive rows. */
  NumberedTable dividedAmong(NumberedTable parent) {
    return references(parent, id -> (long) id * parent.rowCount / rowCount);
  }

  /** Adds a foreign key that picks parents at random, the early ones more often. */
  NumberedTable drawnFrom(NumberedTable parent) {
    return references(parent, id -> draw(parent, id));
  }

  /** Returns the parent that {@link #drawnFrom} gives a row. */
  int draw(NumberedTable parent, int id) {
    double uniform = random(parent.name, id);
    return (int) (uniform * Math.sqrt(uniform) * parent.rowCount);
  }

  /** Returns a number in [0, 1) that depends only on this table's name, a purpose and a row. */
  double random(String purpose, int id) {
    long seed = 31L * name.hashCode() + purpose.hashCode();
    return new SplittableRandom((seed << Integer.SIZE) + id).nextDouble();
  }

  GeneratedTable<Integer> build() {
    return new GeneratedTable<>(
        name, columns, constraints, () -> IntStream.range(0, rowCount).iterator());
  }
}
