package dev.iguazu.cli;

import static dev.iguazu.cli.Ran.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.planner.Plugin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds a jar as a user would, and uses it through each command that takes one. */
class PluginTest {
  private static final String SOURCE =
      """
      import dev.iguazu.algebra.logical.*;
      import dev.iguazu.costing.model.CostModel;
      import dev.iguazu.xforms.rule.*;
      import java.util.*;

      public class Mine implements dev.iguazu.planner.Plugin {
        public List<Rule> rules() { return List.of(new CapLimits()); }
        public Map<String, CostModel> costModels() {
          return Map.of("flat", new dev.iguazu.stress.cost.FlatCosts());
        }

        static class CapLimits implements Rewrite<Limit> {
          public String description() { return "Allows two rows at most"; }
          public Pattern<Limit> pattern() { return Pattern.of(Limit.class); }
          public Relation transform(Limit limit) {
            if (limit.count() == 13) throw new IllegalStateException("unlucky");
            return limit.count() <= 2 ? limit : new Limit(limit.input(), limit.ordering(), 0, 2);
          }
        }
      }
      """;
  private static final String QUERY =
      "SELECT n FROM generate_series(1, 20) s (n) WHERE n <> 7 ORDER BY n LIMIT ";

  @TempDir static Path folder;
  private static String plugin;

  @BeforeAll
  static void buildJar() throws IOException {
    Path source = Files.writeString(folder.resolve("Mine.java"), SOURCE);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
    Path jar = folder.resolve("it's mine.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (String name : List.of("Mine.class", "Mine$CapLimits.class")) {
        out.putNextEntry(new JarEntry(name));
        Files.copy(folder.resolve(name), out);
      }
      out.putNextEntry(new JarEntry("META-INF/services/" + Plugin.class.getName()));
      out.write("Mine".getBytes(UTF_8));
    }
    plugin = "--plugin=" + jar;
  }

  @Test
  void itsRulesAreListedRunTracedAndDisabled() {
    assertThat(run("rules", plugin).out()).contains("Allows two rows at most");
    Ran traced = run("run", plugin, "--format=csv", "--trace=caplimits", "-c", QUERY + 3);
    assertThat(traced.out().lines()).containsExactly("n", "1", "2");
    assertThat(traced.err()).contains("CapLimits");
    assertThat(
            run("run", plugin, "--format=csv", "--disable=CapLimits", "-c", QUERY + 3)
                .out()
                .lines())
        .hasSize(4);
  }

  @Test
  void itsCostModelIsChosenByName() {
    assertThat(run("optimize", plugin, "--cost-model=flat", "--format=json", "-c", QUERY + 3).out())
        .contains("\"cost\":0.0,\"exact\"");
    assertThat(run("optimize", plugin, "--cost-model=steep", "-c", QUERY + 3).err())
        .contains("choose from cout, default, flat");
  }

  @Test
  void stressFindsItsFaultAndSaysHowToReplayIt() {
    Ran stress =
        run(
            "stress",
            plugin,
            "--seed=5",
            "--trials=30",
            "--threads=2",
            "-c",
            QUERY + 3,
            "-c",
            QUERY + 13);

    assertThat(stress.status()).isEqualTo(1);
    assertThat(stress.out())
        .contains(
            "rule CapLimits failed",
            "replay it exactly: iguazu stress --seed 5 --trial 8 --driver simulation",
            "it'\\''s mine.jar'",
            "violations  1")
        .doesNotContainPattern("shrunk: .*WHERE");
    assertThat(
            run(
                    "stress",
                    plugin,
                    "--seed=5",
                    "--trial=8",
                    "--driver=simulation",
                    "-c",
                    QUERY + 3,
                    "-c",
                    QUERY + 13)
                .status())
        .isEqualTo(1);
    assertThat(run("stress", plugin, "--trials=30", "--faults", "-c", QUERY + 3).out())
        .contains("27 on actors, 3 simulated", "violations  none");
  }

  @Test
  void aFileThatIsNoPluginIsWrongUsage() throws IOException {
    Path empty = folder.resolve("empty.jar");
    new JarOutputStream(Files.newOutputStream(empty)).close();
    for (Path file : List.of(empty, folder.resolve("Mine.java"), folder.resolve("missing.jar"))) {
      Ran run = run("optimize", "--plugin=" + file, "-c", "SELECT 1");

      assertThat(run.status()).isEqualTo(2);
      assertThat(run.err()).contains(file.toString());
    }
    assertThat(run("rules", plugin, plugin).err()).contains("two cost models are named flat");
  }
}
