package dev.iguazu.algebra.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.type.DataType;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ColumnSetTest {
  @Property(seed = "1", tries = 500)
  void actsAsASortedSetDoes(
      @ForAll @Size(max = 80) List<@IntRange(min = -40, max = 40) Integer> these,
      @ForAll @Size(max = 40) List<@IntRange(min = -40, max = 40) Integer> those) {
    ColumnSet one = setOf(these);
    ColumnSet other = setOf(those);

    assertThat(idsOf(one)).isEqualTo(these.stream().distinct().sorted().toList());
    assertThat(idsOf(one.union(other)))
        .isEqualTo(Stream.concat(these.stream(), those.stream()).distinct().sorted().toList());
    assertThat(idsOf(one.intersection(other)))
        .isEqualTo(idsOf(one).stream().filter(those::contains).toList());
    assertThat(idsOf(one.minus(other)))
        .isEqualTo(idsOf(one).stream().filter(id -> !those.contains(id)).toList());
    assertThat(one.containsAll(other)).isEqualTo(new HashSet<>(these).containsAll(those));
    assertThat(one.union(other).containsAll(other)).isTrue();
    assertThat((Object) one).isEqualTo(new HashSet<>(one)).hasSameHashCodeAs(new HashSet<>(one));
  }

  private static ColumnSet setOf(List<Integer> ids) {
    return ColumnSet.of(ids, id -> new Column(id, "", "c", DataType.INTEGER));
  }

  private static List<Integer> idsOf(ColumnSet set) {
    return set.stream().map(column -> (int) column.id()).toList();
  }
}
