package dev.iguazu.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.iguazu.benchmarks.contender.Iguazu;
import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.planner.Planner;
import dev.iguazu.stress.query.JoinShape;
import dev.iguazu.stress.query.SyntheticJoin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans synthetic joins of each shape at growing sizes, until each peer gives up. */
final class ShapesSection {
  /** One contender's timings by number of tables. The last may be the failure that ended them. */
  record Curve(String contender, TreeMap<Integer, Timing> timings) {}

  static final long SEED = 1;
  static final List<Integer> SIZES =
      List.of(2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 18, 20, 25, 30, 50, 100, 300, 1000);

  private static final List<JoinShape> SHAPES =
      List.of(
          JoinShape.CHAIN,
          JoinShape.CYCLE,
          JoinShape.STAR,
          JoinShape.SNOWFLAKE,
          JoinShape.TREE,
          JoinShape.CLIQUE);
  private static final int LARGEST_CLIQUE = 30;
  private static final long WARM_UP_SEED = 2;
  // Mostly small, as code that runs once a query is compiled only after thousands of queries.
  private static final List<Integer> WARM_UP_SIZES = List.of(2, 3, 4, 5, 7, 9, 13, 30, 100, 300);
  private static final Duration WARM_UP_OF_EACH = Duration.ofMillis(80);
  private static final Duration ALLOWANCE = Duration.ofMillis(150);

  private ShapesSection() {}

  static Markdown run(Peers peers, List<Integer> sizes, Path plot) throws Exception {
    Map<JoinShape, List<Curve>> curves = new LinkedHashMap<>();
    try (Iguazu iguazu = new Iguazu(Planner.builder().cacheBytes(0))) {
      warmUp(iguazu, peers);
      for (JoinShape shape : SHAPES) {
        System.err.println("  " + Markdown.name(shape));
        curves.put(shape, measure(shape, sizes, peers.beside(iguazu, peer -> peer.millisForShape)));
      }
    }
    Files.writeString(plot, ShapesPlot.svg(curves));
    Markdown out = new Markdown();
    out.paragraph("![Planning time against the number of tables](" + plot.getFileName() + ")");
    summarize(curves, sizes, out);
    out.paragraph("<details><summary>All times, in milliseconds</summary>");
    curves.forEach((shape, ofShape) -> detail(shape, ofShape, out));
    out.paragraph("</details>");
    return out;
  }

  static List<JoinShape> shapesAt(int size) {
    return SHAPES.stream()
        .filter(shape -> shape != JoinShape.CLIQUE || size <= LARGEST_CLIQUE)
        .toList();
  }

  private static void warmUp(Iguazu iguazu, Peers peers) throws Exception {
    for (SyntheticJoin join :
        List.of(
            SyntheticJoin.of(JoinShape.CLIQUE, 4, WARM_UP_SEED),
            SyntheticJoin.of(JoinShape.TREE, 6, WARM_UP_SEED))) {
      peers.warmUp(Tables.filledToMatch(join.catalog()), List.of(join.sql()));
    }
    List<SyntheticJoin> joins =
        WARM_UP_SIZES.reversed().stream()
            .flatMap(size ->
                shapesAt(size).stream().map(shape -> SyntheticJoin.of(shape, size, WARM_UP_SEED)))
            .toList();
    Contest.untilCompiled(() -> {
      for (SyntheticJoin join : joins) {
        iguazu.load(new Tables(join.catalog(), List.of()));
        Contest.warmUp(iguazu, List.of(join.sql()), WARM_UP_OF_EACH);
      }
    });
  }

  private static List<Curve> measure(JoinShape shape, List<Integer> sizes, List<Contest.Entry> all)
      throws Exception {
    Map<Contest.Entry, Curve> curves = new LinkedHashMap<>();
    all.forEach(entry -> curves.put(entry, new Curve(entry.name(), new TreeMap<>())));
    List<Contest.Entry> left = new ArrayList<>(all);
    for (int size : sizes.stream().filter(size -> shapesAt(size).contains(shape)).toList()) {
      SyntheticJoin join = SyntheticJoin.of(shape, size, SEED);
      Tables tables = Tables.filledToMatch(join.catalog());
      List<Contest.Entry> entries = List.copyOf(left);
      for (Contest.Entry entry : entries) {
        entry.contender().load(tables);
      }
      Timing[][] timings = Contest.run(entries, List.of(join.sql()), ALLOWANCE);
      for (int i = 0; i < entries.size(); i++) {
        requireNonNull(curves.get(entries.get(i))).timings.put(size, timings[i][0]);
        if (!timings[i][0].isPlanned()) {
          left.remove(entries.get(i));
        }
      }
    }
    return List.copyOf(curves.values());
  }

  private static void summarize(
      Map<JoinShape, List<Curve>> curves, List<Integer> sizes, Markdown out) {
    out.paragraph("The fastest peer's time over Iguazu's, or Iguazu's time where no peer has one:");
    out.table(after("tables", curves.keySet().stream().map(Markdown::name)));
    for (int size : sizes) {
      out.row(after(Markdown.count(size), curves.values().stream().map(each -> lead(each, size))));
    }
  }

  private static String lead(List<Curve> curves, int size) {
    Timing iguazu = curves.getFirst().timings.get(size);
    if (iguazu == null || !iguazu.isPlanned()) {
      return cell(iguazu);
    }
    return curves.stream()
        .skip(1)
        .map(peer -> peer.timings.get(size))
        .filter(timing -> timing != null && timing.isPlanned())
        .reduce(Timing::orLess)
        .map(fastest -> Markdown.ratio(fastest.millis() / iguazu.millis()))
        .orElse(cell(iguazu) + " ms");
  }

  private static void detail(JoinShape shape, List<Curve> curves, Markdown out) {
    out.table(after(Markdown.name(shape), curves.stream().map(Curve::contender)));
    for (int size : curves.getFirst().timings.keySet()) {
      out.row(
          after(Markdown.count(size), curves.stream().map(each -> cell(each.timings.get(size)))));
    }
  }

  private static String cell(@Nullable Timing timing) {
    if (timing == null) {
      return "";
    }
    return switch (timing.outcome()) {
      case PLANNED -> Markdown.number(timing.millis());
      case OVER_LIMIT -> "over the limit";
      case REFUSED -> "refused";
    };
  }

  private static List<String> after(String first, Stream<String> others) {
    return Stream.concat(Stream.of(first), others).toList();
  }
}
