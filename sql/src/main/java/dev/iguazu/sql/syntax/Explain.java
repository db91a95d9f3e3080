package dev.iguazu.sql.syntax;

/** {@code EXPLAIN} of a query. */
public record Explain(QuerySyntax query, boolean analyzes) implements Command {}
