package dev.iguazu.sql;

import static dev.iguazu.sql.Fixtures.query;
import static dev.iguazu.sql.Fixtures.shape;
import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Query;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueriesTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT 1; => Project[1](ConstantRows)
          SELECT u.*, i FROM t, u => Project[u.id, u.y, i](Join[](t[i], u[id, y]))
          SELECT 1 FROM u a, u b, u c => Project[1](Join[](Join[](a[], b[]), c[]))
          SELECT 1 FROM t, u JOIN mixed ON id = userid => Project[1](Join[](t[], Join[u.id = "Mixed"."UserId"](u[id], Mixed[UserId])))
          SELECT 1 FROM u a JOIN u b JOIN t ON p ON q => Project[1](Join[q](a[], Join[p](b[], t[p, q])))
          SELECT 1 FROM u a CROSS JOIN u b INNER JOIN t ON p AND q => Project[1](Join[p, q](Join[](a[], b[]), t[p, q]))
          SELECT 1 FROM t WHERE p AND i BETWEEN 1 AND 2 => Project[1](Filter[p, i >= 1, i <= 2](t[i, p]))
          SELECT character.id, at.y FROM u AS character, u at => Project[character.id, at.y](Join[](character[id], at[y]))
          SELECT m.select AS from, "AB" FROM mixed m => Project[m."select", m."AB"](m[AB, select])
          SELECT sum(i) n, SUM(t.i) + 1 FROM t => Project[n, n + 1](Aggregate[][sum(t.i)](t[i]))
          SELECT i + 1 k, min(x) FROM t GROUP BY k => Project[k, min](Aggregate[k][min(t.x)](Project[i, x, i + 1](t[i, x])))
          SELECT (i + 1) * 2 FROM t GROUP BY i + 1 => Project[expr * 2](Aggregate[expr][](Project[i, i + 1](t[i])))
          SELECT -i AS i FROM t GROUP BY i => Project[-1 * i](Aggregate[i][](t[i]))
          SELECT 'a' k FROM t GROUP BY 1 => Project['a'](Aggregate[k][](Project['a'](t[])))
          SELECT x FROM t GROUP BY id => Project[x](Aggregate[id, x][](t[id, x]))
          SELECT i FROM t GROUP BY 1 HAVING count(*) > 1 => Project[i](Filter[count > 1](Aggregate[i][count(*)](t[i])))
          SELECT 1 FROM t HAVING true => Project[1](Aggregate[][](t[]))
          SELECT i FROM t ORDER BY s + 1 LIMIT 2 + 3 => Limit[0, 5](Project[i, s + 1](t[i, s]))
          SELECT 1 OFFSET 2 ROWS FETCH FIRST ROW ONLY => Limit[2, 1](Project[1](ConstantRows))
          SELECT 1 LIMIT ALL OFFSET NULL => Project[1](ConstantRows)
          """)
  void bindsToOperators(String sql, String operators) {
    assertThat(shape(sql)).isEqualTo(operators);
  }

  @Test
  void orderByPrefersHeadingsAndDropsRepeatedKeys() {
    Query query =
        query(
            "SELECT s AS i, x FROM t ORDER BY i DESC, 2 NULLS FIRST, t.i DESC NULLS LAST, s LIMIT 1");
    assertThat(query.ordering().keys().stream().map(SqlText::of))
        .containsExactly("t.s DESC", "t.x NULLS FIRST", "t.i DESC NULLS LAST");
    assertThat(((Limit) query.root()).ordering()).isEqualTo(query.ordering());
  }

  @Test
  void headingsAreThoseOfPostgres() {
    assertThat(
            query("SELECT i, i \"A b\", i::text, 1::bigint, count(*), i + 1 FROM t GROUP BY i")
                .outputs())
        .extracting(Query.Output::name)
        .containsExactly("i", "A b", "i", "int8", "count", "?column?");
  }
}
