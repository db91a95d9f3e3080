package dev.iguazu.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.Inspection;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.xforms.RuleCatalogue;
import dev.iguazu.xforms.RuleLog;
import dev.iguazu.xforms.rule.JoinOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Compares plans with those in {@code src/test/plans}. A case there is a comment, a line {@code
 * plan} with any of disable=, join-order=, require= and forbid= (rules that must or must not fire),
 * a query, a line of dashes and the plan or the error, and ends at a blank line. Run with {@code
 * -Diguazu.rewrite} to record the present plans instead.
 */
class PlanFilesTest {
  private static final Path FOLDER = Path.of("src/test/plans");
  private static final String DASHES = "\n----\n";

  @TestFactory
  Stream<DynamicNode> plansAreAsRecorded() throws IOException {
    Catalog catalog =
        Catalog.fromDdl(
            Files.readString(FOLDER.resolve("schema.sql")),
            Files.readString(FOLDER.resolve("stats.json")));
    try (Stream<Path> files = Files.list(FOLDER)) {
      return files.filter(file -> file.toString().endsWith(".test")).sorted().toList().stream()
          .map(file ->
              DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file, catalog)));
    }
  }

  private static void check(Path file, Catalog catalog) throws IOException {
    List<String> recorded = List.of(Files.readString(file).strip().split("\n\n", -1));
    List<String> actual = recorded.stream().map(each -> replan(each, catalog)).toList();
    if (System.getProperty("iguazu.rewrite") != null) {
      Files.writeString(file, String.join("\n\n", actual) + "\n");
    } else {
      for (int i = 0; i < recorded.size(); i++) {
        assertThat(actual.get(i)).isEqualTo(recorded.get(i));
      }
    }
  }

  private static String replan(String testCase, Catalog catalog) {
    String question = testCase.split(DASHES, 2)[0];
    List<String> lines = question.lines().filter(line -> !line.startsWith("#")).toList();
    SourceText sql = SourceText.of("query", String.join("\n", lines.subList(1, lines.size())));
    try (Planner planner = Planner.builder().driver(Driver.INLINE).build()) {
      Plan plan =
          planner.plan(Request.of(sql).withCatalog(catalog).withOptions(options(lines.getFirst())));
      checkFirings(plan, lines.getFirst(), question);
      return question + DASHES + plan.explain();
    } catch (IguazuException e) {
      return question + DASHES + "error: " + e.getMessage();
    }
  }

  private static void checkFirings(Plan plan, String command, String question) {
    List<String> fired =
        plan.report().tallies().stream()
            .filter(tally -> tally.alternatives() > 0)
            .map(RuleLog.Tally::rule)
            .toList();
    for (String word : command.split(" ", -1)) {
      String[] setting = word.split("=", 2);
      if (setting[0].equals("require") || setting[0].equals("forbid")) {
        for (String rule : setting[1].split(",", -1)) {
          String name =
              RuleCatalogue.STANDARD.rules().get(RuleCatalogue.STANDARD.numberOf(rule)).name();
          assertThat(fired.contains(name))
              .as("whether %s fires in%n%s", rule, question)
              .isEqualTo(setting[0].equals("require"));
        }
      }
    }
  }

  private static SearchOptions options(String command) {
    SearchOptions options =
        SearchOptions.DEFAULT.withInspection(new Inspection(true, Set.of(), false));
    for (String word : command.split(" ", -1)) {
      String[] setting = word.split("=", 2);
      options =
          switch (setting[0]) {
            case "plan", "require", "forbid" -> options;
            case "disable" -> options.withDisabledRules(Set.of(setting[1].split(",", -1)));
            case "join-order" ->
                options.withJoinOrder(
                    JoinOrder.valueOf(setting[1].toUpperCase(Locale.ROOT).replace('-', '_')));
            default -> throw new AssertionError("unknown option " + word);
          };
    }
    return options;
  }
}
