package dev.iguazu.algebra.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.EvaluationException;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LikePatternTest {
  private static final List<String> CHARACTERS = List.of("a", "b", "é", "😀", "\n", "%", "_");

  private static String randomText(Random random) {
    return random
        .ints(random.nextInt(7), 0, CHARACTERS.size())
        .mapToObj(CHARACTERS::get)
        .collect(Collectors.joining());
  }

  @Test
  void agreesWithRegularExpressions() {
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      String pattern = randomText(random).replace('b', '%').replace('\n', '_');
      Pattern regex = Pattern.compile(pattern.replace("_", ".").replace("%", ".*"), Pattern.DOTALL);
      LikePattern like = new LikePattern(pattern, "");
      for (int j = 0; j < 20; j++) {
        String text = randomText(random);
        assertThat(like.matches(text))
            .as("%s LIKE %s", text, pattern)
            .isEqualTo(regex.matcher(text).matches());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "5%, 5!%, !, true",
    "5x, 5!%, !, false",
    "!, !!, !, true",
    "é, !é, !, true",
    "_, é_, é, true",
    "x, é_, é, false",
    "%, %%, %, true",
    "!x, !_, '', true"
  })
  void escapes(String text, String pattern, String escape, boolean matches) {
    assertThat(new LikePattern(pattern, escape).matches(text)).isEqualTo(matches);
  }

  @Test
  void refusesATrailingEscape() {
    assertThatThrownBy(() -> new LikePattern("a!", "!")).isInstanceOf(EvaluationException.class);
  }

  @Test
  void doesNotBacktrack() {
    assertThat(new LikePattern("%a".repeat(100) + "%b", "").matches("a".repeat(100_000))).isFalse();
  }
}
