package dev.iguazu.sql.syntax;

import dev.iguazu.algebra.logical.CommonTable;
import java.util.List;

/** The common tables of a query. */
public record With(boolean recursive, List<Item> items) {
  public static final With NONE = new With(false, List.of());

  /** One {@code name (columns) AS (query)}. */
  public record Item(
      Name name, List<Name> columns, CommonTable.Sharing sharing, QuerySyntax query) {}
}
