package dev.iguazu.algebra.scalar;

/** Gives a column its value. A column that is merely passed on is assigned to itself. */
public record Assignment(Column column, Scalar value) {
  public static Assignment passing(Column column) {
    return new Assignment(column, column);
  }

  public boolean isPassing() {
    return column.equals(value);
  }
}
