package dev.iguazu.stress.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.planner.Catalog;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.Sql;
import java.time.Duration;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class ShrinkerTest {
  @Test
  void keepsOnlyWhatTheFaultNeeds() {
    Catalog catalog = Catalog.fromDdl("CREATE TABLE t (a int, b text)");
    Predicate<String> showsFault =
        sql -> {
          try {
            Sql.bind(SourceText.of("query", sql), catalog.schema());
            return sql.contains("FROM t") && sql.contains("'it''s (so'");
          } catch (SourceException invalid) {
            return false;
          }
        };

    assertThat(
            Shrinker.shrink(
                "SELECT x.a, 2 FROM t x WHERE x.a IN (SELECT a + 1 FROM t WHERE a > 3 AND b = 'it''s (so') ORDER BY 1",
                showsFault,
                Duration.ofMinutes(1)))
        .hasSizeLessThan(50)
        .matches(showsFault);
  }
}
