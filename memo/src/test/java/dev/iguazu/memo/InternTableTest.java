package dev.iguazu.memo;

import static org.assertj.core.api.Assertions.assertThat;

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
  void keepsOneValueForEachKeyAsItGrows() {
    int keys = 50_000;
    InternTable<Colliding, Object> table = new InternTable<>();

    List<Object> values =
        IntStream.range(0, keys)
            .mapToObj(key -> table.intern(new Colliding(key), unused -> new Object()))
            .toList();

    assertThat(IntStream.range(0, keys).mapToObj(key -> table.get(new Colliding(key))))
        .isEqualTo(values);
    assertThat(table.values()).hasSize(keys);
    assertThat(table.get(new Colliding(keys))).isNull();
  }
}
