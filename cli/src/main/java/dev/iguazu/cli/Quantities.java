package dev.iguazu.cli;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a number with its unit, as people write one. */
final class Quantities {
  private static final Pattern FORM = Pattern.compile("(\\d+(?:\\.\\d+)?) ?([a-z]+)");
  private static final Map<String, Double> NANOS =
      Map.of("us", 1e3, "ms", 1e6, "s", 1e9, "m", 60e9, "min", 60e9, "h", 3600e9);
  private static final Map<String, Double> BYTES =
      Map.of(
          "b", 1.0, "k", 0x1p10, "kb", 0x1p10, "m", 0x1p20, "mb", 0x1p20, "g", 0x1p30, "gb", 0x1p30,
          "t", 0x1p40, "tb", 0x1p40);

  static final class Bytes implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return read(text, BYTES, "size, such as 500m or 4g");
    }
  }

  private Quantities() {}

  static Duration duration(String text) {
    return Duration.ofNanos(read(text, NANOS, "length of time, such as 500ms, 60s, 10m or 2h"));
  }

  private static long read(String text, Map<String, Double> units, String what) {
    Matcher parts = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
    Double unit = parts.matches() ? units.get(parts.group(2)) : null;
    if (unit == null) {
      throw new TypeConversionException("'" + text + "' is no " + what);
    }
    return Math.round(Double.parseDouble(parts.group(1)) * unit);
  }
}
