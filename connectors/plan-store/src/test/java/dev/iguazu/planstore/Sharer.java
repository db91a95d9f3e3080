package dev.iguazu.planstore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.PlanStore;
import dev.iguazu.planner.Planner;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.openhft.chronicle.hash.SegmentLock;
import net.openhft.chronicle.map.ChronicleMap;

/** One of the processes that share a store. It checks each plan against a search of its own. */
final class Sharer implements AutoCloseable {
  private static final Catalog CATALOG =
      Catalog.fromDdl("CREATE TABLE t (id int PRIMARY KEY, k int)");

  /** More than a small store holds, so that entries are evicted all the time. */
  private static final int QUERIES = 1500;

  private final Planner storing;
  private final Planner searching = Planner.builder().catalog(CATALOG).build();
  private final Random random = new Random(ProcessHandle.current().pid());

  Sharer(PlanStore store) {
    storing = Planner.builder().catalog(CATALOG).cacheBytes(0).planStore(store).build();
  }

  void planUntilHits(long hits) {
    for (long end = storing.counters().storeHits() + hits; storing.counters().storeHits() < end; ) {
      String sql =
          "SELECT a.k FROM t a JOIN t b ON a.k = b.id WHERE b.k = " + random.nextInt(QUERIES);
      assertThat(storing.plan(sql).root()).isEqualTo(searching.plan(sql).root());
    }
  }

  @Override
  public void close() {
    storing.close();
    searching.close();
  }

  /** Starts another process, and returns once that is at work. */
  static Process start(String role, Path file) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Sharer.class.getName(),
            role,
            file.toString()));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    assertThat(process.inputReader().readLine()).isEqualTo("at work");
    return process;
  }

  public static void main(String[] arguments) throws IOException {
    Path file = Path.of(arguments[1]);
    if (arguments[0].equals("lock")) {
      ChronicleSetup.prepare();
      ChronicleMap<byte[], byte[]> map = new StoreFile(file, 2 << 20).open();
      for (int segment = 0; segment < map.segments(); segment++) {
        ((SegmentLock) map.segmentContext(segment)).writeLock().lock();
      }
    } else {
      FilePlanStore store = FilePlanStore.open(file);
      Sharer sharer = new Sharer(store);
      sharer.planUntilHits(5);
      keepDoing(() -> sharer.planUntilHits(1));
      // Most of its time is then spent under a lock, where a kill does most harm.
      keepDoing(() -> store.put(new byte[PlanStore.KEY_BYTES], new byte[20_000]));
    }
    System.out.println("at work");
    // It ends with its parent, if that fails to kill it.
    System.exit(System.in.read());
  }

  private static void keepDoing(Runnable work) {
    Thread.ofPlatform()
        .uncaughtExceptionHandler((thread, failure) -> System.exit(1))
        .start(() -> {
          while (true) {
            work.run();
          }
        });
  }
}
