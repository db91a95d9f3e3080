package dev.iguazu.algebra;

/** A place in a named text. Lines and columns count from 1. */
public record Position(String source, int line, int column) {
  @Override
  public String toString() {
    return source + ":" + line + ":" + column;
  }
}
