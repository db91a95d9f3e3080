package dev.iguazu.algebra.join;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelationSetTest {
  @Property(seed = "1", tries = 300)
  void agreesWithASortedSet(
      @ForAll @Size(max = 12) Set<@IntRange(max = 200) Integer> a,
      @ForAll @Size(max = 12) Set<@IntRange(max = 200) Integer> b) {
    RelationSet first = setOf(a.stream());
    RelationSet second = setOf(b.stream());
    List<Integer> members = new ArrayList<>();
    first.forEach(members::add);

    assertThat(members).containsExactlyElementsOf(new TreeSet<>(a));
    assertThat(first.size()).isEqualTo(a.size());
    assertThat(first.containsAll(second)).isEqualTo(a.containsAll(b));
    assertThat(first.intersects(second)).isEqualTo(!Collections.disjoint(a, b));
    assertThat(first.union(second)).isEqualTo(setOf(Stream.concat(b.stream(), a.stream())));
    assertThat(first.minus(second)).isEqualTo(setOf(a.stream().filter(i -> !b.contains(i))));
    assertThat(first.intersection(second)).isEqualTo(setOf(a.stream().filter(b::contains)));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 63, 64, 65, 128, 129})
  void holdsEverythingBelowACount(int count) {
    assertThat(RelationSet.below(count)).isEqualTo(setOf(IntStream.range(0, count).boxed()));
  }

  private static RelationSet setOf(Stream<Integer> members) {
    return members.map(RelationSet::of).reduce(RelationSet.EMPTY, RelationSet::union);
  }
}
