package dev.iguazu.sql.syntax;

/** A whole statement. */
public sealed interface Command permits QuerySyntax, Definition {}
