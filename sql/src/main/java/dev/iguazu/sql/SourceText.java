package dev.iguazu.sql;

import dev.iguazu.algebra.Position;

/** Text, and the place in its file at which it starts. */
public record SourceText(String text, Position start) {
  /** Returns the whole of a text, under the name that errors give it. */
  public static SourceText of(String name, String text) {
    return new SourceText(text, new Position(name, 1, 1));
  }
}
