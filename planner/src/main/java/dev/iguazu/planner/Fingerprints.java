package dev.iguazu.planner;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.iguazu.algebra.catalog.ForeignKey;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.function.UserFunction;
import dev.iguazu.algebra.statistics.Degrees;
import dev.iguazu.algebra.statistics.Sample;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.planner.codec.Digest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Digests all that a query's plan depends on in a catalog. Thread-safe. */
final class Fingerprints {
  private static final Double UNKNOWN = -1.0;

  /** Weak keys go by identity, so an object is digested once, and is not kept alive for that. */
  private final LoadingCache<Object, Digest> digests =
      Caffeine.newBuilder()
          .weakKeys()
          .executor(Runnable::run)
          .build(part -> Digest.of(part, Fingerprints::contentOf));

  /**
   * Takes what a query's {@link Footprint.Lookup}s have found. Returns null if that has a function
   * without a version.
   */
  @Nullable List<Object> of(List<Object> found, Statistics statistics) {
    List<Object> parts = new ArrayList<>(3 * found.size());
    for (Object each : found) {
      if (each instanceof List<?> functions) {
        parts.add(functions.size());
        for (Object function : functions) {
          if (((UserFunction) function).version() == null) {
            return null;
          }
          parts.add(digests.get(function));
        }
      } else {
        parts.add(digests.get(each));
      }
      if (each instanceof Table table) {
        TableStatistics known = statistics.tables().get(table.name());
        parts.add(known == null ? UNKNOWN : digests.get(known));
        // A foreign key is taken to have as many values as its parent has rows.
        for (ForeignKey key : table.foreignKeys()) {
          TableStatistics parent = statistics.tables().get(key.table());
          parts.add(parent == null ? UNKNOWN : Double.valueOf(parent.rows()));
        }
      }
    }
    return parts;
  }

  /** Takes apart whatever is no record. */
  private static Object contentOf(Object value) {
    return switch (value) {
      case Table table ->
          List.of(
              table.name(),
              table.columns(),
              table.keys(),
              table.foreignKeys(),
              table.indexes(),
              table.defaults(),
              table.layout());
      case UserFunction function ->
          Arrays.asList(
              function.sqlName(),
              function.parameters(),
              function.result(),
              function.isStrict(),
              function.body() == null,
              function.version());
      case Sample sample -> IntStream.range(0, sample.size()).mapToObj(sample::get).toList();
      case Degrees degrees ->
          List.of(
              degrees.rate(),
              IntStream.range(0, degrees.size()).mapToObj(degrees::value).toList(),
              IntStream.range(0, degrees.size()).mapToObj(degrees::count).toList());
      case Map<?, ?> byName ->
          new TreeMap<Object, Object>(byName)
              .entrySet().stream().map(entry -> List.of(entry.getKey(), entry.getValue())).toList();
      case Number unusual -> unusual.toString();
      default -> value;
    };
  }
}
