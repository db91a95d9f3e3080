package dev.iguazu.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** In a JVM with no flag and no logger, a planner prints nothing and leaves no thread behind. */
class GoodGuestTest {
  public static void main(String[] arguments) {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    for (Driver driver : List.of(Driver.ACTORS, Driver.ADAPTIVE)) {
      try (Planner planner = Shop.planner().driver(driver).build()) {
        SearchOptions options = SearchOptions.DEFAULT.withDeadline(Duration.ofHours(1));
        planner.planAsync(Request.of(Shop.JOIN).withOptions(options)).join();
        planner.planAll(List.of(Request.of(Shop.JOIN), Request.of("SELECT mistake")));
      }
    }
    // It is closed while its actors start, by a thread that has been interrupted.
    Thread.currentThread().interrupt();
    Shop.planner().driver(Driver.EAGER).build().close();
    Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> !before.contains(thread))
        .forEach(System.out::println);
  }

  @Test
  @Timeout(60)
  void printsNothingAndLeavesNoThread() throws IOException, InterruptedException {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !entry.contains("slf4j-nop"))
            .collect(Collectors.joining(File.pathSeparator));
    Process guest =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                classPath,
                getClass().getName())
            .redirectErrorStream(true)
            .start();
    assertThat(guest.inputReader().lines()).isEmpty();
    assertThat(guest.waitFor()).isZero();
  }
}
