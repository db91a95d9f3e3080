package dev.iguazu.sql;

import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.logical.Query;

/** What a statement asks for. */
public sealed interface Statement {
  /** The rows of a query. */
  record Select(Query query) implements Statement {}

  /** A definition, and the schema that results from it. */
  record SchemaChange(Schema after) implements Statement {}
}
