package dev.iguazu.algebra.logical;

/** Rows that a plan keeps for its own later use. The number is unique in the query. */
public record Buffer(long id, String name) {}
