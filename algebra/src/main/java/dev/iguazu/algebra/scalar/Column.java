package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.type.DataType;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A column, known by an id that is unique in its query and never by a position. The names are for
 * people.
 *
 * @param qualifier the alias of the table that it comes from; empty for a computed column
 */
public record Column(long id, String qualifier, String name, DataType type) implements Scalar {
  /**
   * Returns a new column that a rule makes from this one. Its id is a hash of this id and the role,
   * not a count, so it is the same whichever thread gets there first.
   */
  public Column derive(String role, DataType type) {
    return new Column(deriveId(id, role.hashCode()), "", name, type);
  }

  /** Likewise, for a column that holds something else, and so shows its role in its name. */
  public Column deriveNamed(String role, DataType type) {
    return new Column(deriveId(id, role.hashCode()), "", name + "_" + role, type);
  }

  /** Mixes two numbers into an id. It is negative, unlike those that the binder counts out. */
  public static long deriveId(long source, long role) {
    return new SplittableRandom(new SplittableRandom(source).nextLong() + role).nextLong()
        | Long.MIN_VALUE;
  }

  @Override
  public List<Scalar> operands() {
    return List.of();
  }

  @Override
  public Scalar withOperands(List<Scalar> operands) {
    return this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Column column && id == column.id;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(id);
  }

  @Override
  public String toString() {
    return qualifier.isEmpty() ? name : qualifier + "." + name;
  }
}
