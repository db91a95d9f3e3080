package dev.iguazu.sql;

import static dev.iguazu.sql.Fixtures.SCHEMA;
import static dev.iguazu.sql.Fixtures.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ScriptTest {
  @Test
  void splitsOnlyAtSemicolonsBetweenTokens() {
    String script =
        "-- a;\r\nSELECT ';', \";\" /* ; /* ; */ ; */, $$;$$;;\n { E'\\';'; SELECT 'open; -- end";
    assertThat(Script.split(SourceText.of("f", script)))
        .containsExactly(
            new SourceText("SELECT ';', \";\" /* ; /* ; */ ; */, $$;$$", new Position("f", 2, 1)),
            new SourceText("{ E'\\';'", new Position("f", 3, 2)),
            new SourceText("SELECT 'open; -- end", new Position("f", 3, 12)));
  }

  @Test
  void errorsPointIntoTheWholeFile() {
    List<SourceText> statements =
        Script.split(SourceText.of("f", "SELECT 1;\n  SELECT '😀', a; SELECT '\n',\n b"));
    assertThatThrownBy(() -> query(statements.get(1), SCHEMA)).hasMessageStartingWith("f:2:15: ");
    assertThatThrownBy(() -> query(statements.get(2), SCHEMA)).hasMessageStartingWith("f:4:2: ");
  }

  @Property(seed = "1", tries = 5000)
  void anyTextIsBoundOrRefusedWithAPosition(@ForAll("tokens") List<String> tokens) {
    for (SourceText statement :
        Script.split(SourceText.of("f", "SELECT " + String.join(" ", tokens) + " FROM t"))) {
      try {
        assertThat(Sql.bind(statement, SCHEMA)).isInstanceOf(Statement.Select.class);
      } catch (SourceException e) {
        assertThat(e.position().column()).isGreaterThanOrEqualTo(statement.start().column());
      }
    }
  }

  @Provide
  Arbitrary<List<String>> tokens() {
    String all =
        "i d f x day p 0 1.5 1e40 '1' NULL ( ) , . * + - / % = < :: ; ' $ AND NOT IS IN BETWEEN LIKE CASE WHEN END AS date numeric sum(d)";
    return Arbitraries.of(all.split(" ")).list().ofMaxSize(7);
  }
}
