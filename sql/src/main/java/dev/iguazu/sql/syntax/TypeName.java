package dev.iguazu.sql.syntax;

import dev.iguazu.algebra.Position;
import java.util.List;

/** A type as written: its words, and the numbers in parentheses after them. */
public record TypeName(String name, List<Integer> modifiers, Position position) {}
