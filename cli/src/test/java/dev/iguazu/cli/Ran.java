package dev.iguazu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;

/** What a command came to. Its standard input is one small query. */
record Ran(int status, String out, String err) {
  static Ran run(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream("SELECT 1".getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            /* isInteractive= */ false);
    return new Ran(Iguazu.run(terminal, arguments), out.toString(), err.toString());
  }
}
