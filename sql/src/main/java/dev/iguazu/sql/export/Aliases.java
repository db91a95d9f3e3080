package dev.iguazu.sql.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.iguazu.sql.syntax.Name;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Hands out names that differ in more than case, and that no engine cuts short. */
final class Aliases {
  /** PostgreSQL keeps 63 bytes, and a number may follow. */
  private static final int MOST_BYTES = 52;

  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> lastNumbers = new HashMap<>();

  void reserve(String name) {
    taken.add(Name.fold(name));
  }

  /** An alias may be named in a hint, whose comment it must not end. */
  String fresh(String wanted) {
    String stem =
        wanted.isEmpty()
                || wanted.getBytes(UTF_8).length > MOST_BYTES
                || wanted.contains("*")
                || wanted.contains("$")
            ? "x"
            : wanted;
    String name = stem;
    while (!taken.add(Name.fold(name))) {
      name = stem + "_" + (lastNumbers.merge(stem, 1, Integer::sum) + 1);
    }
    return name;
  }
}
