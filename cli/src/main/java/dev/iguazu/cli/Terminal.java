package dev.iguazu.cli;

import java.io.InputStream;
import java.io.PrintWriter;

/** A command's standard streams. Results go to {@code out}, and all else to {@code err}. */
record Terminal(InputStream in, PrintWriter out, PrintWriter err, boolean isInteractive) {}
