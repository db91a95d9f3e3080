package dev.iguazu.stress.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.iguazu.algebra.function.Values;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares rows with the results that a sqllogictest file records. */
final class LogicResults {
  private LogicResults() {}

  /** Returns how the rows differ from what is expected, if they do. */
  static Optional<String> difference(LogicFile.Case query, List<List<Object>> rows) {
    List<String> actual = values(query, rows);
    List<String> expected =
        query.expected().stream().flatMap(line -> Stream.of(line.split("\t+"))).toList();
    if (expected.size() == 1 && expected.getFirst().matches("\\d+ values hashing to \\w+")) {
      actual = List.of(actual.size() + " values hashing to " + hash(actual));
    }
    return actual.equals(expected)
        ? Optional.empty()
        : Optional.of("got " + actual + ", not " + expected);
  }

  private static List<String> values(LogicFile.Case query, List<List<Object>> rows) {
    String types = query.header().get(1);
    List<String[]> texts = new ArrayList<>();
    for (List<Object> row : rows) {
      String[] text = new String[row.size()];
      Arrays.setAll(text, i -> format(row.get(i), types.startsWith("R", i)));
      texts.add(text);
    }
    if (query.header().contains("rowsort")) {
      texts.sort(Arrays::compare);
    }
    Stream<String> values = texts.stream().flatMap(Stream::of);
    return (query.header().contains("valuesort") ? values.sorted() : values).toList();
  }

  private static String format(Object value, boolean isReal) {
    return switch (value) {
      case null -> "NULL";
      case Number number when isReal -> String.format(Locale.ROOT, "%.3f", number.doubleValue());
      case Boolean truth -> truth ? "1" : "0";
      case String text when text.isEmpty() -> "(empty)";
      default -> Values.format(value);
    };
  }

  private static String hash(List<String> values) {
    try {
      MessageDigest digest = MessageDigest.getInstance("MD5");
      values.forEach(value -> digest.update((value + "\n").getBytes(UTF_8)));
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
