package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column, known by an id that is unique in its query and never by a position. The names are for
 * people, except that a scanned column has the name that its table declares.
 *
 * @param qualifier the alias of the table that it comes from; empty for a computed column
 */
public record Column(long id, String qualifier, String name, DataType type) implements Scalar {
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
