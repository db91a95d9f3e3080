package dev.iguazu.algebra.catalog;

import java.util.List;

/** Columns in which no two rows agree, unless one of them is NULL. */
public record Key(List<String> columns, boolean primary) {
  public Key {
    columns = List.copyOf(columns);
  }
}
