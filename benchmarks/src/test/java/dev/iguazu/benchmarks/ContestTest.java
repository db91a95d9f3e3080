package dev.iguazu.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.benchmarks.contender.Contender;
import dev.iguazu.benchmarks.contender.Tables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class ContestTest {
  private final List<String> asked = new ArrayList<>();

  private final class Scripted implements Contender {
    @Override
    public void load(Tables tables) {}

    @Override
    public double millisToPlan(String sql, Duration limit) throws TimeoutException {
      asked.add(sql);
      return switch (sql) {
        case "slow" -> throw new TimeoutException();
        case "wrong" -> throw new IllegalArgumentException();
        default -> Collections.frequency(asked, sql) == 2 ? 3 : 5;
      };
    }
  }

  @Test
  void keepsTheLeastTimeAndDoesNotRepeatFailures() {
    Timing[][] timings =
        Contest.run(
            List.of(new Contest.Entry("peer", new Scripted(), Duration.ofSeconds(1))),
            List.of("fine", "slow", "wrong"),
            Duration.ofHours(1));

    assertThat(timings[0][0].millis()).isEqualTo(3);
    assertThat(timings[0])
        .extracting(Timing::outcome)
        .containsExactly(Timing.Outcome.PLANNED, Timing.Outcome.OVER_LIMIT, Timing.Outcome.REFUSED);
    assertThat(asked).containsOnlyOnce("slow", "wrong");
  }
}
