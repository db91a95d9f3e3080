package dev.iguazu.sql.syntax;

/** What produces a query's rows, before they are ordered and limited. */
public sealed interface QueryBody permits Select, Values, Compound, QuerySyntax {}
