package dev.iguazu.algebra.catalog;

import java.util.List;

/** An index as it was declared. A unique one has a {@link Key} of the same columns in its table. */
public record Index(String name, List<String> columns, boolean unique) {
  public Index {
    columns = List.copyOf(columns);
  }
}
