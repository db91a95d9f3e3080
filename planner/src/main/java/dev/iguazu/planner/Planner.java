package dev.iguazu.planner;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.Optimizer;
import dev.iguazu.scheduler.SearchOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import org.apache.pekko.actor.ClassicActorSystemProvider;
import org.jspecify.annotations.Nullable;

/**
 * Turns queries into plans. One planner serves any number of threads, and owns the workers that
 * search for them until it is closed. A query that fails gives an {@link IguazuException} and
 * affects no other.
 */
public final class Planner implements AutoCloseable {
  private final Catalog catalog;
  private final SearchOptions options;
  private final Optimizer optimizer;
  private final Answering answering;
  private final RequestQueue queue;
  private final Monitor monitor = new Monitor();

  /** So many requests of a batch are under way at once, which leaves the queue to others. */
  private final int batchWindow;

  private Planner(Builder builder) {
    this.catalog = builder.catalog;
    this.options = builder.options;
    this.optimizer = new Optimizer(builder.threads, builder.driver, builder.host);
    this.answering = new Answering(optimizer, builder.cacheBytes, builder.store);
    this.queue = new RequestQueue(builder.threads, builder.queueLength);
    this.batchWindow = 4 * builder.threads;
  }

  public static Builder builder() {
    return new Builder();
  }

  public Plan plan(String sql) {
    return plan(Request.of(sql));
  }

  /** Plans on the caller's thread, which waits in no queue. Interrupting it cancels the request. */
  public Plan plan(Request request) {
    return answer(request, System.nanoTime());
  }

  public CompletableFuture<Plan> planAsync(String sql) {
    return planAsync(Request.of(sql));
  }

  /**
   * Plans on one of the planner's threads. Cancelling the future stops that. If the queue is full,
   * it fails at once as {@link PlanningException.Reason#OVERLOADED}.
   */
  public CompletableFuture<Plan> planAsync(Request request) {
    return submit(request, true);
  }

  /**
   * Plans a batch of any size in parallel, and returns when each request has its plan or its
   * failure. None is refused. Interrupting the thread cancels the batch.
   */
  public List<Future<Plan>> planAll(List<Request> requests) {
    List<Future<Plan>> results = new ArrayList<>(requests.size());
    Semaphore room = new Semaphore(batchWindow);
    try {
      for (Request request : requests) {
        room.acquire();
        CompletableFuture<Plan> result = submit(request, false);
        results.add(result);
        CompletableFuture<?> unused = result.whenComplete((plan, failure) -> room.release());
      }
      room.acquire(batchWindow);
      return results;
    } catch (InterruptedException e) {
      results.forEach(result -> result.cancel(true));
      Thread.currentThread().interrupt();
      throw PlanningException.cancelled();
    }
  }

  private CompletableFuture<Plan> submit(Request request, boolean mayBeRefused) {
    long arrival = System.nanoTime();
    return queue.submit(
        () -> answer(request, arrival),
        optionsOf(request).deadline(),
        mayBeRefused,
        failure -> monitor.observeFailure(request, failure));
  }

  private Plan answer(Request request, long arrival) {
    return monitor.observe(
        request,
        () -> {
          optimizer.checkOpen();
          try {
            return answering.answer(
                request.subject,
                Objects.requireNonNullElse(request.catalog, catalog),
                optionsOf(request),
                arrival);
          } catch (IguazuException known) {
            throw known;
          } catch (RuntimeException unforeseen) {
            throw PlanningException.blaming("planning", unforeseen);
          }
        });
  }

  private SearchOptions optionsOf(Request request) {
    return Objects.requireNonNullElse(request.options, options);
  }

  public Catalog catalog() {
    return catalog;
  }

  public SearchOptions options() {
    return options;
  }

  public Counters counters() {
    return monitor.counters(queue.waiting());
  }

  /** Fails the requests under way, and returns when the planner's threads have ended. */
  @Override
  public void close() {
    optimizer.close();
    queue.close();
  }

  /** A planner's settings, all of which have defaults. */
  public static final class Builder {
    private Catalog catalog = Catalog.EMPTY;
    private int threads =
        Math.min(Runtime.getRuntime().availableProcessors(), Optimizer.MOST_THREADS);
    private Driver driver = Driver.ADAPTIVE;
    private SearchOptions options = SearchOptions.DEFAULT;
    private int queueLength = 10_000;
    private long cacheBytes = Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 16);
    private @Nullable PlanStore store;
    private @Nullable ClassicActorSystemProvider host;

    private Builder() {}

    public Builder catalog(Catalog catalog) {
      this.catalog = catalog;
      return this;
    }

    /** Sets the number of workers, by default one for each core. The plan is the same for any. */
    public Builder threads(int threads) {
      this.threads = (int) atLeast(1, threads, "the number of threads");
      return this;
    }

    public Builder driver(Driver driver) {
      this.driver = driver;
      return this;
    }

    public Builder options(SearchOptions options) {
      this.options = options;
      return this;
    }

    /** Sets how many asynchronous requests may wait before more are refused: 10,000 by default. */
    public Builder queueLength(int requests) {
      this.queueLength = (int) atLeast(1, requests, "the length of the queue");
      return this;
    }

    /**
     * Sets about how much heap cached plans may take: by default 64 MB, or a sixteenth of it. 0
     * caches none.
     */
    public Builder cacheBytes(long bytes) {
      this.cacheBytes = atLeast(0, bytes, "the size of the cache");
      return this;
    }

    /** Keeps plans in a store too, unless that is null. Closing the planner leaves it open. */
    public Builder planStore(@Nullable PlanStore store) {
      this.store = store;
      return this;
    }

    /**
     * Runs the workers in the host's actor system, typed or classic. Closing the planner leaves
     * that running.
     */
    public Builder actorSystem(ClassicActorSystemProvider system) {
      this.host = system;
      return this;
    }

    public Planner build() {
      return new Planner(this);
    }

    private static long atLeast(long least, long value, String what) {
      if (value < least) {
        throw new IguazuException(what + " must be at least " + least + ", not " + value);
      }
      return value;
    }
  }
}
