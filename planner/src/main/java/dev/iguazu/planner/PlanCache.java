package dev.iguazu.planner;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.physical.PhysicalOperator.ListRows;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.binder.Footprint;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Plans in memory, by their question and the fingerprint of their {@link Grounds}. Thread-safe.
 *
 * <p>A hit needs no parsing, as the names that a text looks up are remembered too. Those of another
 * catalog will do: each lookup follows from the text and what the earlier ones found, so equal
 * fingerprints come from equal lookups.
 */
final class PlanCache {
  // Generous guesses of the heap that these take.

  private static final int BYTES_PER_PART = 60;
  private static final int PARTS_PER_NODE = 4;

  /** The share of the memory that goes to the lookups is one in so many. */
  private static final int LOOKUPS_SHARE = 8;

  private record Key(Question question, List<Object> fingerprint) {}

  private final Cache<String, List<Footprint.Lookup>> lookupsByText;
  private final AsyncCache<Key, Plan> plans;

  PlanCache(long bytes) {
    // Upkeep on the callers' threads starts none of its own.
    lookupsByText =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(bytes / LOOKUPS_SHARE)
            .<String, List<Footprint.Lookup>>weigher(
                (sql, lookups) -> weight(sql.length() + (2L + lookups.size()) * BYTES_PER_PART))
            .build();
    plans =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(bytes - bytes / LOOKUPS_SHARE)
            .weigher(PlanCache::bytesOf)
            .buildAsync();
  }

  private static int bytesOf(Key key, Plan plan) {
    long chars = key.question.sql().length();
    long parts = 0;
    Deque<Scalar> scalars =
        new ArrayDeque<>(Objects.requireNonNullElse(key.question.values(), List.of()));
    for (PlanNode node : plan.root().nodes()) {
      parts += PARTS_PER_NODE + node.columns().size();
      scalars.addAll(node.operator().scalars());
      if (node.operator() instanceof ListRows list) {
        list.rows().forEach(scalars::addAll);
      }
    }
    for (; !scalars.isEmpty(); parts++) {
      Scalar scalar = scalars.pop();
      scalars.addAll(
          scalar instanceof InList list
              ? Lists.concatenate(list.values(), List.of(list.operand()))
              : scalar.operands());
      chars += scalar instanceof Literal(String text, DataType type) ? text.length() : 0;
    }
    return weight(chars * Character.BYTES + parts * BYTES_PER_PART);
  }

  private static int weight(long bytes) {
    return (int) Math.min(bytes, Integer.MAX_VALUE);
  }

  @Nullable Plan find(Question question, Catalog catalog, Fingerprints fingerprints) {
    List<Footprint.Lookup> lookups = lookupsByText.getIfPresent(question.sql());
    Grounds grounds = lookups == null ? null : Grounds.lookUp(lookups, catalog, fingerprints);
    CompletableFuture<Plan> known =
        grounds == null || grounds.fingerprint() == null
            ? null
            : plans.getIfPresent(new Key(question, grounds.fingerprint()));
    return known == null ? null : known.getNow(null);
  }

  /**
   * Makes a plan, unless another thread is making the same one. If that gives up, as when its own
   * request is cancelled, one of those who waited for it takes over.
   *
   * @param patience how long from now to wait for others, before making the plan regardless
   */
  Plan once(Question question, Grounds grounds, Duration patience, Supplier<Plan> making) {
    long start = System.nanoTime();
    lookupsByText.put(question.sql(), grounds.lookups());
    Key key = new Key(question, requireNonNull(grounds.fingerprint()));
    while (true) {
      CompletableFuture<Plan> own = new CompletableFuture<>();
      CompletableFuture<Plan> other = plans.asMap().putIfAbsent(key, own);
      if (other == null) {
        return lead(key, own, making);
      }
      try {
        Plan shared =
            other.get(
                TimeUnit.NANOSECONDS.convert(patience) - (System.nanoTime() - start),
                TimeUnit.NANOSECONDS);
        if (shared != null) {
          return shared.servedFrom(Plan.Origin.CACHE);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw PlanningException.cancelled();
      } catch (TimeoutException | ExecutionException e) {
        return making.get();
      }
    }
  }

  @SuppressWarnings("NullAway") // Caffeine takes a null for no entry. It would log an exception.
  private Plan lead(Key key, CompletableFuture<Plan> own, Supplier<Plan> making) {
    try {
      Plan plan = making.get();
      if (!plan.timedOut()) {
        own.complete(plan);
      }
      return plan;
    } finally {
      if (!own.isDone()) {
        plans.asMap().remove(key, own);
        own.complete(null);
      }
    }
  }
}
