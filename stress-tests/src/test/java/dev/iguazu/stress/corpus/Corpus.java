package dev.iguazu.stress.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.iguazu.algebra.IguazuException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;

/** The tally of a corpus. It goes on after a failure, and reports everything at the end. */
final class Corpus {
  private static final Pattern ONLY = Pattern.compile(System.getProperty("iguazu.corpus.only", ""));
  private static final int LONGEST_MESSAGE = 600;

  /** Keeps one case that hangs from hiding the results of the others. */
  private static final Duration PATIENCE =
      Duration.ofSeconds(Long.getLong("iguazu.corpus.seconds", 300));

  private final String name;
  private final Map<String, List<String>> skipped = new TreeMap<>();
  private final List<String> failures = new ArrayList<>();
  private int passed;

  Corpus(String name) {
    this.name = name;
  }

  /** Runs something for each file below a folder whose name matches a pattern. */
  void forEachFile(Path folder, String pattern, Function<Path, Executable> test)
      throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted().toList()) {
        String place = folder.relativize(file).toString();
        if (file.getFileName().toString().matches(pattern) && ONLY.matcher(place).find()) {
          try {
            assertTimeoutPreemptively(PATIENCE, test.apply(file));
          } catch (Throwable failure) {
            fail(place, failure);
          }
        }
      }
    }
  }

  synchronized void pass() {
    passed++;
  }

  /** Reasons that differ only in a quoted name count as one. */
  synchronized void skip(String place, String reason) {
    String kind =
        reason
            .lines()
            .findFirst()
            .orElse("")
            .replaceAll("^(table|column|view) \"[^\"]*\"", "$1 \"...\"");
    skipped.computeIfAbsent(kind, _ -> new ArrayList<>()).add(place);
  }

  synchronized void fail(String place, Throwable failure) {
    String message =
        failure instanceof AssertionError || failure instanceof IguazuException
            ? String.valueOf(failure.getMessage())
            : failure
                + " at "
                + Arrays.stream(failure.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith("dev.iguazu"))
                    .limit(3)
                    .toList();
    message = message.strip().replaceAll("\\s+", " ");
    failures.add(place + ": " + message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)));
  }

  /** Writes the report, then fails if any case did. */
  synchronized void finish() throws IOException {
    int skips = skipped.values().stream().mapToInt(List::size).sum();
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s: %d passed, %d failed, %d skipped".formatted(name, passed, failures.size(), skips));
    failures.forEach(failure -> lines.add("FAILED " + failure));
    skipped.entrySet().stream()
        .sorted(Comparator.comparingInt(reason -> -reason.getValue().size()))
        .forEach(reason -> {
          lines.add("SKIPPED " + reason.getValue().size() + ": " + reason.getKey());
          reason.getValue().stream().distinct().forEach(place -> lines.add("    " + place));
        });
    Files.write(Files.createDirectories(Path.of("target", "corpus")).resolve(name + ".txt"), lines);
    if (!failures.isEmpty()) {
      throw new AssertionError(String.join("\n", lines.subList(0, failures.size() + 1)));
    }
    assumeTrue(passed > 0 || ONLY.pattern().isEmpty(), "no case matches " + ONLY);
    assertThat(passed).as("the cases of %s that passed", name).isPositive();
  }
}
