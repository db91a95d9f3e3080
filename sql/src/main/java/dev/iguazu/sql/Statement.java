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
  record Explain(Query query) implements Statement {}

  /** A definition, the schema that results from it, and the tables whose rows it discards. */
  record SchemaChange(Schema after, Set<String> droppedTables) implements Statement {}

  /** A new table, the schema that holds it, and its first rows. */
  record CreateTableAs(Schema after, Table table, Query rows) implements Statement {}

  /**
   * INSERT, UPDATE or DELETE. Both queries read the table as it was, and give its columns in order.
   *
   * @param kept the rows that stay as they are; null for all of them
   * @param added the rows that are new or changed; null for none
   */
  record RowChange(Table table, @Nullable Query kept, @Nullable Query added) implements Statement {}

  /** SET, or RESET if the value is null. */
  record Setting(String name, @Nullable String value, Position position) implements Statement {}

  /** A call of {@code enable_xform} or {@code disable_xform}. */
  record RuleSwitch(String rule, boolean enabled) implements Statement {}
}
