package dev.iguazu.sql;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Query;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a statement asks for. */
public sealed interface Statement {
  /** The rows of a query. */
  record Select(Query query) implements Statement {}

  /** The plan of a query, in place of its rows. */
  record Explain(Query query, boolean analyzes) implements Statement {}

  /** A definition, the schema that results from it, and the tables whose rows it discards. */
  record SchemaChange(Schema after, Set<String> droppedTables) implements Statement {}

  /** A new table, the schema that holds it, and its first rows. */
  record CreateTableAs(Schema after, Table table, Query rows) implements Statement {}

  /** INSERT. The query gives the table's columns in order. */
  record Insertion(Table table, Query added) implements Statement {}

  /** DELETE, by the query for the rows that stay. */
  record Deletion(Table table, Query kept) implements Statement {}

  /**
   * UPDATE. The query gives every row as it will be, and last whether it was changed. One query
   * does both, as two could disagree about a LIMIT that leaves the choice of rows open.
   */
  record RowUpdate(Table table, Query rows) implements Statement {}

  /** SET, or RESET if the value is null. */
  record Setting(String name, @Nullable String value, Position position) implements Statement {}

  /** A call of {@code enable_xform} or {@code disable_xform}. */
  record RuleSwitch(String rule, boolean enabled) implements Statement {}
}
