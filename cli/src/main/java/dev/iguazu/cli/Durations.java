package dev.iguazu.cli;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.TypeConversionException;

/** Reads and writes lengths of time as people do: 500ms, 1.5s, 10m, 2h. */
final class Durations {
  private static final Pattern FORM = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(us|ms|s|m|min|h)");

  private Durations() {}

  static Duration parse(String text) {
    Matcher parts = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new TypeConversionException(
          "'" + text + "' is no length of time, such as 500ms, 60s, 10m or 2h");
    }
    double nanosPerUnit =
        switch (parts.group(2)) {
          case "us" -> 1e3;
          case "ms" -> 1e6;
          case "s" -> 1e9;
          case "h" -> 3600e9;
          default -> 60e9;
        };
    return Duration.ofNanos(Math.round(Double.parseDouble(parts.group(1)) * nanosPerUnit));
  }
}
