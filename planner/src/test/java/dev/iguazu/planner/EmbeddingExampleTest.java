package dev.iguazu.planner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class EmbeddingExampleTest {
  private static void example(PrintWriter out) {
    String ddl =
        """
        CREATE TABLE customer (id int PRIMARY KEY, name text);
        CREATE TABLE purchase (customer_id int REFERENCES customer, total decimal(9,2));
        """;
    String statistics =
        """
        {"version": 1, "tables": {"customer": {"rows": 1000}, "purchase": {"rows": 50000}}}
        """;
    try (Planner planner = Planner.builder().catalog(Catalog.fromDdl(ddl, statistics)).build()) {
      Plan plan =
          planner.plan("SELECT name, total FROM customer c JOIN purchase p ON id = customer_id");
      out.println(plan.explain());
    }
  }

  @Test
  void runs() {
    StringWriter printed = new StringWriter();
    example(new PrintWriter(printed));
    assertThat(printed.toString()).contains("IndexJoin on p.customer_id = c.id", "50,000");
  }

  @Test
  void isTheOneInTheDocs() throws IOException {
    String page = Files.readString(Path.of("../docs/embedding.md"));
    int start = page.indexOf("```java") + "```java".length();
    assertThat(
            Files.readString(Path.of("src/test/java/dev/iguazu/planner/EmbeddingExampleTest.java")))
        .containsIgnoringWhitespaces(page.substring(start, page.indexOf("```", start)));
  }
}
