package dev.iguazu.algebra.catalog;

import dev.iguazu.algebra.scalar.Literal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a table.
 *
 * @param bounds one for each column of the {@link Partitioning}, with values of that column's type
 */
public record Partition(String name, List<Bound> bounds) {
  /** The values that a column has in a partition. */
  public sealed interface Bound {}

  /** From one value up to, but without, another. Null is no limit, and NULL is in no range. */
  public record Range(@Nullable Literal from, @Nullable Literal to) implements Bound {}

  /** Some values, one of which may be NULL. */
  public record Listed(List<Literal> values) implements Bound {
    public Listed {
      values = List.copyOf(values);
    }
  }

  /** The values that no other partition takes. */
  public record Rest() implements Bound {}

  public Partition {
    bounds = List.copyOf(bounds);
  }
}
