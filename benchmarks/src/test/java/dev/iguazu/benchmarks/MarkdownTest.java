package dev.iguazu.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class MarkdownTest {
  @Test
  void replacesOnlyItsOwnSection() {
    Markdown results = new Markdown();
    results.paragraph("new");

    assertThat(results.placedIn("a\n<!-- job -->\nold\n<!-- /job -->\nz\n", "job"))
        .isEqualTo("a\n<!-- job -->\n\nnew\n\n<!-- /job -->\nz\n");
  }

  @Test
  void thePerformancePageHasAPlaceForEverySection() throws IOException {
    String page = Files.readString(Path.of("../docs/performance.md"));
    Markdown results = new Markdown();
    results.paragraph("fresh results");

    assertThat(PlanningBenchmark.SECTIONS)
        .allSatisfy(
            section -> assertThat(results.placedIn(page, section)).contains("fresh results"));
  }
}
