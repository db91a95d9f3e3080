package dev.iguazu.planstore;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.OwnThreads;
import dev.iguazu.planner.PlanStore;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Plans in a memory-mapped file, kept by Chronicle Map. Any number of processes on one machine may
 * share it, and any number of threads and planners may share this object.
 *
 * <p>Nothing that goes wrong with the file reaches a query: until the store is open, and while it
 * is repaired, each request is a miss.
 */
public final class FilePlanStore implements PlanStore, AutoCloseable {
  private static final long DEFAULT_BYTES = 128L << 20;
  private static final long LEAST_BYTES = 2L << 20;
  private static final long MOST_BYTES = 16L << 30;
  private static final long MILLIS_BETWEEN_LOOKS = 500;
  private static final long MILLIS_AFTER_FAILURE = 10_000;
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

  /**
   * Chronicle Map shares a process's handles by file name, so two stores would confuse a file with
   * its successor.
   */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final StoreFile file;
  private final OwnThreads threads = new OwnThreads();
  private final ScheduledExecutorService keeper =
      Executors.newSingleThreadScheduledExecutor(threads.named("plan-store"));
  private final CountDownLatch firstTry = new CountDownLatch(1);

  /**
   * Held to use the file and to unmap it. Threads sleep here, where on the file's own locks they
   * would spin, and keep a holder that has lost its core from getting one.
   */
  private final Lock mapping = new ReentrantLock();

  private volatile @Nullable Entries entries;
  private volatile boolean isUnsound;
  private volatile @Nullable String problem;

  /** The file that the entries are in. Only the keeper's thread uses it. */
  private @Nullable Object identity;

  private FilePlanStore(Path path, StoreFile file) {
    this.path = path;
    this.file = file;
  }

  /** Opens a store, and gives it 128 MB if it is new. */
  public static FilePlanStore open(Path file) {
    return open(file, DEFAULT_BYTES);
  }

  /**
   * Starts to open a store in the background. It is made with about so many bytes if there is none.
   *
   * @throws IguazuException if the file is something else, or the JVM lacks a flag
   */
  public static FilePlanStore open(Path file, long bytes) {
    if (bytes < LEAST_BYTES || bytes > MOST_BYTES) {
      throw new IguazuException("a plan store has from 2 MB to 16 GB, not " + bytes + " bytes");
    }
    ChronicleSetup.prepare();
    try {
      Path absolute = file.toAbsolutePath();
      Path real =
          Files.exists(file)
              ? file.toRealPath()
              : requireNonNull(absolute.getParent()).toRealPath().resolve(absolute.getFileName());
      FilePlanStore store = new FilePlanStore(real, new StoreFile(real, bytes));
      store.file.refuseIfForeign();
      if (!OPEN.add(real)) {
        throw new IguazuException(
            "the plan store " + file + " is open in this process already; share that one");
      }
      store.keeper.execute(store::keep);
      return store;
    } catch (IOException e) {
      throw new IguazuException("cannot open the plan store " + file + ": " + describe(e), e);
    }
  }

  /** Waits until the file is open, and returns why it is not, if that has failed. */
  public Optional<String> awaitOpen() {
    try {
      return firstTry.await(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS)
          ? Optional.ofNullable(problem)
          : Optional.of("it is still opening");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.of("the wait was interrupted");
    }
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    return use(open -> open.get(key));
  }

  @Override
  public void put(byte[] key, byte[] entry) {
    if (entry.length <= MOST_ENTRY_BYTES) {
      use(open -> {
        open.put(key, entry);
        return null;
      });
    }
  }

  private byte @Nullable [] use(Function<Entries, byte @Nullable []> operation) {
    if (isUnsound || entries == null) {
      return null;
    }
    mapping.lock();
    try {
      Entries open = entries;
      return open == null || isUnsound ? null : operation.apply(open);
    } catch (RuntimeException | InternalError | AssertionError failure) {
      // An InternalError is how the JVM reports a fault on mapped memory.
      if (!Thread.currentThread().isInterrupted()) {
        isUnsound = true;
      }
      return null;
    } finally {
      mapping.unlock();
    }
  }

  /**
   * Repairs the file if need be, follows it if another process has replaced it, and comes again.
   */
  private void keep() {
    long pause = MILLIS_BETWEEN_LOOKS;
    try {
      boolean isCurrent = entries != null && Objects.equals(identity, file.identity());
      if (!isCurrent || isUnsound) {
        unmap();
        if (isCurrent) {
          file.repair();
        }
        map();
      }
    } catch (IOException
        | RuntimeException
        | LinkageError
        | InternalError
        | AssertionError failure) {
      problem = describe(failure);
      pause = MILLIS_AFTER_FAILURE;
    } finally {
      firstTry.countDown();
    }
    Future<?> unused = keeper.schedule(this::keep, pause, TimeUnit.MILLISECONDS);
  }

  private void map() throws IOException {
    file.createIfAbsent();
    // Taken first, it can only be too old, and then the next look opens the file again.
    identity = file.identity();
    entries = new Entries(file.open());
    isUnsound = false;
    problem = null;
  }

  private void unmap() {
    Entries old = entries;
    entries = null;
    mapping.lock();
    try {
      if (old != null) {
        old.close();
      }
    } finally {
      mapping.unlock();
    }
  }

  private static String describe(Throwable failure) {
    return switch (failure) {
      case NoSuchFileException missing -> missing.getFile() + " does not exist";
      case AccessDeniedException denied -> "access to " + denied.getFile() + " is denied";
      default -> Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    };
  }

  /** Unmaps the file. Later requests are misses. */
  @Override
  public synchronized void close() {
    if (keeper.isShutdown()) {
      return;
    }
    keeper.execute(() -> {
      try {
        // A short run must not leave a dead lock for the next to meet again.
        if (isUnsound) {
          keep();
        }
        unmap();
      } finally {
        OPEN.remove(path);
        keeper.shutdownNow();
      }
    });
    threads.awaitEnd();
  }
}
