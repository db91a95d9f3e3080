package dev.iguazu.memo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InternTableTest {
  private record Colliding(int value) {
    @Override
    public int hashCode() {
      return value / 3;
    }
  }

  @Test
  void racingThreadsAgreeOnOneValueForEachKey() {
    int keys = 50_000;
    InternTable<Colliding, Object> table = new InternTable<>();

    List<List<Object>> seen =
        Race.run(
            thread ->
                IntStream.range(0, keys)
                    .mapToObj(key -> table.intern(new Colliding(key), unused -> new Object()))
                    .toList());

    assertThat(new HashSet<>(seen)).hasSize(1);
    assertThat(table.values()).hasSize(keys);
    assertThat(table.get(new Colliding(77))).isSameAs(seen.getFirst().get(77));
    assertThat(table.get(new Colliding(keys))).isNull();
  }
}
