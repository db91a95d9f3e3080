package dev.iguazu.benchmarks.contender;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.stress.query.JoinShape;
import dev.iguazu.stress.query.SyntheticJoin;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.sql.parser.SqlParseException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CalciteTest {
  @ParameterizedTest
  @EnumSource
  void ordersJoinsAndImplementsThem(CalciteJoinOrder order) throws SqlParseException {
    SyntheticJoin join = SyntheticJoin.of(JoinShape.CHAIN, 4, 1);
    Calcite calcite = new Calcite(order);
    calcite.load(Tables.filledToMatch(join.catalog()));
    String withCrossProducts = join.sql().replace("t0, t1, t2, t3", "t0, t2, t3, t1");

    String plan = RelOptUtil.toString(calcite.plan(withCrossProducts, new JavaTypeFactoryImpl()));

    assertThat(plan.lines()).allMatch(line -> line.strip().startsWith("Enumerable"));
    assertThat(plan).contains("Join").doesNotContain("condition=[true]");
  }

  @Test
  @Timeout(60)
  void stopsAtTheLimit() {
    SyntheticJoin join = SyntheticJoin.of(JoinShape.CLIQUE, 25, 1);
    Calcite calcite = new Calcite(CalciteJoinOrder.DPHYP);
    calcite.load(Tables.filledToMatch(join.catalog()));

    assertThatThrownBy(() -> calcite.millisToPlan(join.sql(), Duration.ofMillis(500)))
        .isInstanceOf(TimeoutException.class);
  }
}
