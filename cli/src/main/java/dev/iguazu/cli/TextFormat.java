package dev.iguazu.cli;

/** A format for people, in which each report has its query's name above it. */
abstract class TextFormat implements Format {
  @Override
  public final String extension() {
    return "txt";
  }

  @Override
  public final String introduction(String query, boolean isFirst) {
    return heading(query, isFirst);
  }

  static String heading(String query, boolean isFirst) {
    return (isFirst ? "" : "\n") + "-- " + printable(query) + "\n";
  }

  /** Spells out control characters, so that data cannot break a line or command the terminal. */
  static String printable(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    text.chars()
        .forEach(c ->
            shown.append(
                switch (c) {
                  case '\n' -> "\\n";
                  case '\r' -> "\\r";
                  case '\t' -> "\\t";
                  default ->
                      Character.isISOControl(c) ? "\\x%02x".formatted(c) : Character.toString(c);
                }));
    return shown.toString();
  }
}
