package dev.iguazu.xforms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.Target;
import dev.iguazu.xforms.rule.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps docs/rules.md equal to the catalogue. Run with {@code -Diguazu.rewrite} to write it. */
class RulesPageTest {
  private static final Path PAGE = Path.of("../docs/rules.md");

  @Test
  void listsEveryRule() throws IOException {
    StringBuilder page =
        new StringBuilder(
            """
            # Rules

            Generated from `RuleCatalogue` by `RulesPageTest`. `--disable` turns a rule off, and `--trace`
            [shows it firing](inspecting.md). A rule marked * changes what is joined, so `--cost-model cout`
            leaves it out.

            | family | rule | phase | what it does | [targets](targets.md), if not all |
            |---|---|---|---|---|
            """);
    RuleCatalogue.STANDARD.rules().stream()
        .sorted(Comparator.comparing(Rule::family).thenComparing(Rule::phase))
        .map(rule ->
            "| %s | `%s`%s | %s | %s | %s |\n"
                .formatted(
                    rule.family(),
                    rule.name(),
                    rule.changesJoins() ? " *" : "",
                    rule.phase().name().toLowerCase(Locale.ROOT),
                    rule.description(),
                    targetsOf(rule)))
        .forEach(page::append);
    if (System.getProperty("iguazu.rewrite") != null) {
      Files.writeString(PAGE, page);
    }

    assertThat(PAGE).content().isEqualTo(page.toString());
  }

  private static String targetsOf(Rule rule) {
    List<String> targets =
        Stream.of(Target.values())
            .filter(target -> TargetRules.suit(target, rule))
            .map(Target::toString)
            .toList();
    return targets.size() == Target.values().length ? "" : String.join(", ", targets);
  }
}
