package dev.iguazu.sql.syntax;

import dev.iguazu.algebra.Position;
import java.util.Locale;

/** An identifier. Unless it was quoted, its text is folded. */
public record Name(String text, boolean quoted, Position position) {
  /** Returns what a word means without quotes. */
  public static String fold(String word) {
    return word.toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return '"' + text + '"';
  }
}
