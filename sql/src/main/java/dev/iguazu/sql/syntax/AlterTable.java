package dev.iguazu.sql.syntax;

import java.util.List;

/** {@code ALTER TABLE ... ADD} of constraints. */
public record AlterTable(Name name, List<Constraint> constraints) implements Definition {}
