package dev.iguazu.sql.syntax;

import dev.iguazu.algebra.Position;
import java.util.List;

/** {@code VALUES}. */
public record Values(List<List<Expression>> rows, Position position) implements QueryBody {}
