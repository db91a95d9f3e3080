package dev.iguazu.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;

/**
 * Passes text on in large pieces. A report that fails within its first piece leaves no trace, and
 * one that nobody reads any more is stopped.
 */
final class HeldBackWriter extends Writer {
  private static final int PIECE_CHARACTERS = 1 << 20;

  private final PrintWriter out;
  private final StringBuilder held = new StringBuilder();
  private boolean hasStarted;

  HeldBackWriter(PrintWriter out) {
    this.out = out;
  }

  boolean hasStarted() {
    return hasStarted;
  }

  @Override
  public void write(char[] text, int from, int length) throws IOException {
    held.append(text, from, length);
    if (held.length() >= PIECE_CHARACTERS) {
      release();
      if (out.checkError()) {
        throw new IOException("its reader has gone");
      }
    }
  }

  void release() {
    out.append(held);
    held.setLength(0);
    hasStarted = true;
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
