package dev.iguazu.xforms.joinsearch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Checks the sets and cuts of random graphs against trying every subset. */
class EnumerationTest {
  @Property(seed = "1", tries = 300)
  void walksEachConnectedSetOnceHoweverItIsSplit(
      @ForAll @IntRange(min = 1, max = 10) int size, @ForAll long seed) {
    Random random = new Random(seed);
    long[] graph = connectedGraph(size, random);
    List<Long> walked = new ArrayList<>();
    Deque<ConnectedSets> walks = new ArrayDeque<>(List.of(new ConnectedSets(graph)));
    while (!walks.isEmpty()) {
      ConnectedSets walk = walks.pop();
      for (long set = walk.next(); set != 0; set = walk.next()) {
        walked.add(set);
        if (random.nextInt(4) == 0) {
          Optional.ofNullable(walk.split()).ifPresent(walks::add);
        }
      }
    }

    assertThat(walked.stream().sorted()).isEqualTo(connectedSets(graph).boxed().toList());
  }

  @Property(seed = "2", tries = 300)
  void listsEachCutOnce(@ForAll @IntRange(min = 2, max = 9) int size, @ForAll long seed) {
    long[] graph = connectedGraph(size, new Random(seed));
    Cuts cuts = new Cuts(graph);
    for (long set : connectedSets(graph).toArray()) {
      LongList sides = new LongList();
      cuts.list(set, sides);
      assertThat(cuts.count(set)).isEqualTo(sides.size);
      assertThat(
              Arrays.stream(sides.values, 0, sides.size)
                  .map(side -> Math.min(side, set ^ side))
                  .sorted()
                  .boxed()
                  .toList())
          .isEqualTo(
              LongStream.range(1, set)
                  .filter(side -> (side & ~set) == 0 && side < (set ^ side))
                  .filter(side -> isConnected(graph, side) && isConnected(graph, set ^ side))
                  .boxed()
                  .toList());
    }
  }

  @Test
  void usesAllSixtyFourBits() {
    long[] ring = new long[64];
    Arrays.setAll(ring, i -> Long.rotateLeft(0b101, i - 1));
    ConnectedSets sets = new ConnectedSets(ring);
    Cuts cuts = new Cuts(ring);
    LongList sides = new LongList();
    for (long set = sets.next(); set != 0; set = sets.next()) {
      cuts.list(set, sides);
    }

    assertThat(sides.size).isEqualTo(64 * 63 * 63 / 2);
  }

  private static long[] connectedGraph(int size, Random random) {
    List<Integer> names = new ArrayList<>(IntStream.range(0, size).boxed().toList());
    Collections.shuffle(names, random);
    double density = Math.pow(random.nextDouble(), 2);
    long[] graph = new long[size];
    for (int i = 1; i < size; i++) {
      int parent = random.nextInt(i);
      for (int j = 0; j < i; j++) {
        if (j == parent || random.nextDouble() < density) {
          graph[names.get(i)] |= 1L << names.get(j);
          graph[names.get(j)] |= 1L << names.get(i);
        }
      }
    }
    return graph;
  }

  private static LongStream connectedSets(long[] graph) {
    return LongStream.range(1, 1L << graph.length).filter(set -> isConnected(graph, set));
  }

  private static boolean isConnected(long[] graph, long set) {
    long reached = Long.lowestOneBit(set);
    for (int round = 0; round < graph.length; round++) {
      for (int i = 0; i < graph.length; i++) {
        reached |= ((reached >> i) & 1) != 0 ? graph[i] & set : 0;
      }
    }
    return reached == set;
  }
}
