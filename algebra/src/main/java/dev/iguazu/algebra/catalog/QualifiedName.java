package dev.iguazu.algebra.catalog;

/** The name of a table or a view in a database that has schemas. Both parts are exact. */
public record QualifiedName(String schema, String name) {}
