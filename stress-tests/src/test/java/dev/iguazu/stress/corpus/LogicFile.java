package dev.iguazu.stress.corpus;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a sqllogictest file, in SQLite's format or with DuckDB's additions. */
final class LogicFile {
  /**
   * A statement or a query, and what is expected of it.
   *
   * @param header the words of its first line, such as {@code query II rowsort}
   * @param expected the lines after {@code ----}
   * @param excuse why the file itself leaves it out; empty if it does not
   */
  record Case(int line, List<String> header, String sql, List<String> expected, String excuse) {
    boolean isQuery() {
      return header.getFirst().equals("query");
    }
  }

  private record Line(int number, String text) {
    List<String> words() {
      return List.of(text.strip().split("\\s+"));
    }
  }

  /** The engine whose meaning of SQL is Iguazu's, for {@code skipif} and {@code onlyif}. */
  private static final String ENGINE = "postgresql";

  private static final Map<String, List<String>> TYPE_LISTS =
      Map.of(
          "<integral>",
          List.of("smallint", "integer", "bigint"),
          "<numeric>",
          List.of("smallint", "integer", "bigint", "double"));

  private final List<Case> cases = new ArrayList<>();
  private boolean isSkipping;
  private boolean isHalted;
  private boolean needsMuchMemory;

  private LogicFile() {}

  static List<Case> parse(String text) {
    List<Line> lines = new ArrayList<>();
    text.lines().forEach(line -> lines.add(new Line(lines.size() + 1, line)));
    LogicFile file = new LogicFile();
    file.read(new ArrayDeque<>(lines));
    return file.cases;
  }

  /**
   * Directives about DuckDB's own storage and settings, such as {@code load}, mean nothing here.
   */
  private void read(Deque<Line> lines) {
    String excuse = "";
    while (!lines.isEmpty() && !isHalted) {
      Line line = lines.remove();
      List<String> words = line.words();
      switch (words.getFirst()) {
        case "skipif", "onlyif" -> {
          if (words.get(1).equals(ENGINE) == words.getFirst().equals("skipif")) {
            excuse = words.getFirst() + " " + words.get(1);
          }
        }
        case "mode" ->
            isSkipping =
                words.get(1).equals("skip") || (isSkipping && !words.get(1).equals("unskip"));
        case "require" -> needsMuchMemory |= words.get(1).equals("ram");
        case "halt" -> {
          isHalted = excuse.isEmpty();
          excuse = "";
        }
        case "loop", "concurrentloop" ->
            repeat(
                words.get(1),
                IntStream.range(Integer.parseInt(words.get(2)), Integer.parseInt(words.get(3)))
                    .mapToObj(String::valueOf),
                lines);
        case "foreach", "concurrentforeach" ->
            repeat(
                words.get(1),
                words.stream()
                    .skip(2)
                    .flatMap(word -> TYPE_LISTS.getOrDefault(word, List.of(word)).stream()),
                lines);
        case "statement", "query" -> {
          String ofFile = needsMuchMemory ? "require ram" : isSkipping ? "mode skip" : "";
          cases.add(readCase(line, lines, ofFile.isEmpty() ? excuse : ofFile));
          excuse = "";
        }
        default -> {}
      }
    }
  }

  private static Case readCase(Line header, Deque<Line> lines, String excuse) {
    List<String> body = new ArrayList<>();
    while (!lines.isEmpty() && !lines.peek().text().isEmpty()) {
      body.add(lines.remove().text());
    }
    int rule = body.indexOf("----");
    String sql = String.join("\n", rule < 0 ? body : body.subList(0, rule));
    return new Case(
        header.number(),
        header.words(),
        sql,
        rule < 0 ? List.of() : body.subList(rule + 1, body.size()),
        excuse);
  }

  private void repeat(String variable, Stream<String> values, Deque<Line> lines) {
    List<Line> body = new ArrayList<>();
    for (int depth = 1; depth > 0 && !lines.isEmpty(); ) {
      body.add(lines.remove());
      String word = body.getLast().words().getFirst();
      depth += word.matches("(concurrent)?(loop|foreach)") ? 1 : word.equals("endloop") ? -1 : 0;
    }
    String hole = "{" + variable + "}";
    values.forEach(value ->
        read(
            body.stream()
                .map(line ->
                    new Line(
                        line.number(), line.text().replace("$" + hole, value).replace(hole, value)))
                .collect(Collectors.toCollection(ArrayDeque::new))));
  }
}
