package dev.iguazu.benchmarks;

import dev.iguazu.benchmarks.contender.ChildJvm;
import dev.iguazu.benchmarks.contender.Iguazu;
import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.planner.Planner;
import dev.iguazu.stress.query.JoinShape;
import dev.iguazu.stress.query.SyntheticJoin;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Plans joins beyond any peer, in a virtual machine of their own so that its heap can be small. */
final class HugeJoins {
  private static final int TABLES = 5000;
  private static final String HEAP = "-Xmx1g";
  private static final int ROUNDS = 3;

  private HugeJoins() {}

  static void addTo(Markdown out) throws IOException {
    out.paragraph(
        "Iguazu alone, at %s tables and with `%s`:".formatted(Markdown.count(TABLES), HEAP));
    out.table("shape", "ms", "peak heap with garbage, MB", "peak outside eden, MB");
    Process child = ChildJvm.start(List.of(HEAP, "-XX:+UseParallelGC"), HugeJoins.class);
    try (BufferedReader rows = child.inputReader()) {
      rows.lines().forEach(row -> out.row(row.split("\t", -1)));
    }
    if (child.onExit().join().exitValue() != 0) {
      out.row("the rest", "failed", "", "");
    }
  }

  /** Prints a row for each shape, with tabs between its cells. */
  public static void main(String[] arguments) {
    List<MemoryPoolMXBean> pools =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .toList();
    try (Iguazu iguazu = new Iguazu(Planner.builder().cacheBytes(0))) {
      for (JoinShape shape : ShapesSection.shapesAt(TABLES)) {
        SyntheticJoin join = SyntheticJoin.of(shape, TABLES, ShapesSection.SEED);
        iguazu.load(new Tables(join.catalog(), List.of()));
        System.gc();
        pools.forEach(MemoryPoolMXBean::resetPeakUsage);
        Timing least = Timing.of(iguazu, join.sql(), Duration.ZERO);
        for (int round = 1; round < ROUNDS; round++) {
          least = least.orLess(Timing.of(iguazu, join.sql(), Duration.ZERO));
        }
        System.out.println(
            String.join(
                "\t",
                Markdown.name(shape),
                least.isPlanned() ? Markdown.number(least.millis()) : least.refusal(),
                peak(pools.stream()),
                peak(pools.stream().filter(pool -> !pool.getName().contains("Eden")))));
      }
    }
  }

  private static String peak(Stream<MemoryPoolMXBean> pools) {
    return Markdown.count(pools.mapToLong(pool -> pool.getPeakUsage().getUsed()).sum() >> 20);
  }
}
