package dev.iguazu.cli;

import dev.iguazu.planstore.FilePlanStore;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that keeps plans from one command to the next. */
final class PlanStoreOption {
  @Option(
      names = "--plan-store",
      paramLabel = "FILE",
      description = "Keep plans in this file, and plan again only what has changed.")
  @Nullable Path file;

  /** Starts to open the store in the background, if there is one. */
  @Nullable FilePlanStore open() {
    return file == null ? null : FilePlanStore.open(file);
  }

  /** A batch is over before the store is open, unless it waits. */
  void await(@Nullable FilePlanStore store, Terminal terminal) {
    if (store != null) {
      store
          .awaitOpen()
          .ifPresent(problem ->
              terminal
                  .err()
                  .println("warning: planning without the store " + file + ": " + problem));
    }
  }
}
