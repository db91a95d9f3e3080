package dev.iguazu.sql;

import static dev.iguazu.sql.Fixtures.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.logical.GroupingSets;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.logical.UnionAll;
import java.util.List;
import org.junit.jupiter.api.Test;

class GroupingSetsTest {
  @Test
  void twoNamesForOneColumnAreTwoKeys() {
    Query query = query("SELECT a, b FROM (SELECT i a, i b FROM t) d GROUP BY ROLLUP (a, b)");
    assertThat(groupingOf(query).sets()).extracting(List::size).containsExactlyInAnyOrder(2, 1, 0);
    assertThat(query.outputs()).extracting(Query.Output::column).doesNotHaveDuplicates();
  }

  @Test
  void aConstantKeyIsNullInTheSetsThatLackIt() {
    Query query = query("SELECT 'a' k FROM t GROUP BY ROLLUP (k)");
    assertThat(groupingOf(query).keyFields()).containsExactly(query.outputs().getFirst().column());
  }

  @Test
  void aUnionReadsAConstantKeyFromTheGroups() {
    Query query = query("SELECT 'a' k FROM t GROUP BY ROLLUP (k) UNION ALL SELECT x FROM t");
    assertThat(((UnionAll) query.root()).branches().getFirst().fields())
        .isEqualTo(groupingOf(query).keyFields());
  }

  private static GroupingSets groupingOf(Query query) {
    return Trees.operators(query.root()).stream()
        .filter(GroupingSets.class::isInstance)
        .map(GroupingSets.class::cast)
        .findFirst()
        .orElseThrow();
  }
}
