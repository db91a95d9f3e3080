package dev.iguazu.planstore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Planner;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocsExampleTest {
  private static void example(Path file, Catalog catalog, PrintWriter out) {
    try (FilePlanStore store = FilePlanStore.open(file);
        Planner planner = Planner.builder().catalog(catalog).planStore(store).build()) {
      store.awaitOpen().ifPresent(problem -> out.println("no store: " + problem));
      out.println(planner.plan("SELECT 1").origin());
    }
  }

  @Test
  void theSecondRunFindsThePlanOfTheFirst(@TempDir Path folder) {
    StringWriter printed = new StringWriter();
    for (int run = 0; run < 2; run++) {
      example(folder.resolve("plans"), Catalog.EMPTY, new PrintWriter(printed));
    }
    assertThat(printed.toString().lines()).containsExactly("SEARCH", "STORE");
  }
}
