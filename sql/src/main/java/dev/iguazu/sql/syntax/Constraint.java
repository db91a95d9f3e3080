package dev.iguazu.sql.syntax;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.catalog.Partitioning;
import java.util.List;

/** A promise about a table's rows. */
public sealed interface Constraint {
  /** {@code NOT NULL}. */
  record NotNull(Name column) implements Constraint {}

  /** {@code PRIMARY KEY} or {@code UNIQUE}. */
  record Unique(List<Name> columns, boolean primary, Position position) implements Constraint {}

  /** A foreign key. Where it names no referenced columns, it means the primary key. */
  record References(List<Name> columns, Name table, List<Name> referenced) implements Constraint {}

  /** {@code PARTITION BY RANGE} or {@code LIST}. */
  record PartitionedBy(Partitioning.Method method, List<Name> columns) implements Constraint {}

  /** {@code DISTRIBUTED BY (key)}, {@code RANDOMLY} or {@code REPLICATED}. */
  record Distributed(List<Name> key, boolean isReplicated) implements Constraint {}
}
