package dev.iguazu.algebra.catalog;

import dev.iguazu.algebra.type.DataType;

/** A column as its table declares it. */
public record ColumnDefinition(String name, DataType type, boolean nullable) {}
