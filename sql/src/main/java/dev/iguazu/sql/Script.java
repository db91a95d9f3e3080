package dev.iguazu.sql;

import dev.iguazu.sql.parser.Parser;
import java.util.List;

/** A text of any number of statements. */
public final class Script {
  private Script() {}

  /**
   * Returns the statements, without their semicolons. It never throws, so that a bad statement
   * fails on its own when it is bound.
   */
  public static List<SourceText> split(SourceText script) {
    return Parser.split(script.text(), script.start(), SourceText::new);
  }
}
