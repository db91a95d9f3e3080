package dev.iguazu.benchmarks;

import com.sun.management.ThreadMXBean;
import dev.iguazu.benchmarks.contender.Contender;
import dev.iguazu.benchmarks.contender.Iguazu;
import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.stress.query.JoinShape;
import dev.iguazu.stress.query.SyntheticJoin;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Searches large joins exhaustively: inline, on one actor and on two, beside the floor. */
final class ExactSection {
  static final Map<JoinShape, Integer> SIZES =
      new EnumMap<>(Map.of(JoinShape.STAR, 24, JoinShape.CLIQUE, 18));

  private static final int SMALLER_IN_WARM_UP = 6;
  private static final Duration WARM_UP = Duration.ofMillis(500);
  private static final Duration ALLOWANCE = Duration.ofSeconds(6);

  private static final class Floor implements Contender {
    private Catalog catalog = Catalog.EMPTY;
    private long pairs;

    @Override
    public void load(Tables tables) {
      catalog = tables.catalog();
    }

    @Override
    public double millisToPlan(String sql, Duration limit) {
      long start = System.nanoTime();
      pairs = new BareDpccp(catalog).pairs();
      return (System.nanoTime() - start) / 1e6;
    }
  }

  private ExactSection() {}

  static Markdown run(Map<JoinShape, Integer> sizes) throws Exception {
    Markdown out = new Markdown();
    out.table(
        "join",
        "pairs",
        "floor, ms",
        "inline, ms",
        "1 actor, ms",
        "2 actors, ms",
        "inline over floor",
        "1 actor over inline",
        "1 actor over 2",
        "bytes a pair");
    Floor floor = new Floor();
    try (Iguazu inline = new Iguazu(Iguazu.exhaustive().driver(Driver.INLINE));
        Iguazu one = new Iguazu(Iguazu.exhaustive().driver(Driver.ACTORS).threads(1));
        Iguazu two = new Iguazu(Iguazu.exhaustive().driver(Driver.ACTORS).threads(2))) {
      List<Contest.Entry> entries =
          Stream.of(floor, inline, one, two)
              .map(contender -> new Contest.Entry("", contender, Duration.ZERO))
              .toList();
      for (JoinShape shape : sizes.keySet()) {
        int size = sizes.get(shape);
        List<String> smaller = List.of(load(entries, shape, size - SMALLER_IN_WARM_UP));
        entries.forEach(entry -> Contest.warmUp(entry.contender(), smaller, WARM_UP));
        String sql = load(entries, shape, size);
        double[] millis =
            Stream.of(Contest.run(entries, List.of(sql), ALLOWANCE))
                .mapToDouble(timings -> timings[0].millis())
                .toArray();
        List<String> cells = new ArrayList<>();
        cells.add(Markdown.name(shape) + " of " + size);
        cells.add(Markdown.count(floor.pairs));
        Arrays.stream(millis).mapToObj(Markdown::number).forEach(cells::add);
        cells.add(Markdown.ratio(millis[1] / millis[0]));
        cells.add(Markdown.ratio(millis[2] / millis[1]));
        cells.add(Markdown.ratio(millis[2] / millis[3]));
        cells.add(Markdown.number(bytesToPlan(inline, sql) / floor.pairs));
        out.row(cells);
      }
    }
    return out;
  }

  private static String load(List<Contest.Entry> entries, JoinShape shape, int size)
      throws Exception {
    SyntheticJoin join = SyntheticJoin.of(shape, size, ShapesSection.SEED);
    for (Contest.Entry entry : entries) {
      entry.contender().load(new Tables(join.catalog(), List.of()));
    }
    return join.sql();
  }

  private static double bytesToPlan(Iguazu inline, String sql) {
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    long before = threads.getCurrentThreadAllocatedBytes();
    inline.plan(sql);
    return (double) (threads.getCurrentThreadAllocatedBytes() - before);
  }
}
