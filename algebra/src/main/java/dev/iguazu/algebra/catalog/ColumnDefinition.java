package dev.iguazu.algebra.catalog;

import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.ForeignType;
import org.jspecify.annotations.Nullable;

/**
 * A column as its table declares it.
 *
 * @param foreignType what it is in another engine, if that is not just its type. Only plans for
 *     another engine heed it
 */
public record ColumnDefinition(
    String name, DataType type, boolean nullable, @Nullable ForeignType foreignType) {
  public ColumnDefinition(String name, DataType type, boolean nullable) {
    this(name, type, nullable, null);
  }

  public ColumnDefinition withoutNulls() {
    return new ColumnDefinition(name, type, false, foreignType);
  }
}
