package dev.iguazu.cli;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.physical.Profile;
import dev.iguazu.costing.model.Cardinalities;
import dev.iguazu.engine.ActualRows;
import dev.iguazu.engine.CardinalitiesFile;
import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Response;
import dev.iguazu.engine.RowStream;
import dev.iguazu.engine.Session;
import dev.iguazu.executor.pipeline.Granularity;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.SearchText;
import dev.iguazu.planstore.FilePlanStore;
import dev.iguazu.postgres.PostgresDatabase;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.Script;
import dev.iguazu.sql.SourceText;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;

/**
 * Takes the statements of {@code optimize} or {@code run} in order. A failure stops only its own.
 */
final class Batch {
  private final Terminal terminal;
  private final Format format;
  private final Task task;
  private final SearchOptions search;
  private final Catalog catalog;
  private final Map<String, Cardinalities> cardinalities;
  private final List<Inputs.Input> inputs;
  private final Destination destination;
  private final @Nullable ActualRows actualRows;

  // The least times so far, by the query's place in the batch.
  private final Map<Integer, Report.Times> leastTimes = new HashMap<>();
  private boolean usedCardinalities;
  private boolean failed;
  private boolean hasSkipped;

  private Batch(BatchOptions options, Catalog live, Terminal terminal, Format format, Task task) {
    if (options.repeat < 1) {
      throw new IguazuException("--repeat must be at least 1, not " + options.repeat);
    }
    if (options.repeat > 1 && options.planStore.file != null) {
      throw new IguazuException("--repeat times planning, which --plan-store would skip");
    }
    this.terminal = terminal;
    this.format = format;
    this.task = task;
    this.search = options.searchOptions();
    this.catalog = options.planner.catalogOver(live);
    this.cardinalities =
        options.cardinalities == null ? Map.of() : CardinalitiesFile.read(options.cardinalities);
    this.inputs = Inputs.of(options.queries.paths, options.queries.commands, terminal.in());
    List<Path> read = options.supportingFiles();
    inputs.stream().map(Inputs.Input::file).filter(Objects::nonNull).forEach(read::add);
    Path saved = task instanceof Task.Analyzing(Path file) ? file : null;
    if (saved != null) {
      // The counts that were read are all written again.
      OutputFiles.check(
          saved, read.stream().filter(input -> !input.equals(options.cardinalities)).toList());
    }
    this.actualRows = saved == null ? null : new ActualRows(saved);
    Stream.ofNullable(saved).forEach(read::add);
    this.destination =
        options.out == null
            ? new Destination.Shared(terminal.out(), format)
            : new Destination.Folder(options.out, format, read);
  }

  /** Runs a batch and returns the exit status. */
  static int run(BatchOptions options, Terminal terminal, Format format, Task task) {
    try (PostgresDatabase database = options.target.connect()) {
      return run(options, database, terminal, format, task);
    }
  }

  /** Likewise, with the tables of a database, unless that is null. */
  static int run(
      BatchOptions options,
      @Nullable PostgresDatabase database,
      Terminal terminal,
      Format format,
      Task task) {
    Catalog live = database == null ? Catalog.EMPTY : database.catalog();
    try (FilePlanStore store =
            UsageException.<@Nullable FilePlanStore>checking(options.planStore::open);
        Engine engine =
            UsageException.checking(() ->
                new Engine(
                    options.planner.threads,
                    options.driver(),
                    options.data,
                    Granularity.DEFAULT,
                    store))) {
      Batch batch = UsageException.checking(() -> new Batch(options, live, terminal, format, task));
      options.planStore.await(store, terminal);
      for (int left = options.repeat; left > 0; left--) {
        batch.new Pass(engine.newSession(batch.catalog), left == 1).run();
      }
      if (batch.actualRows != null) {
        batch.actualRows.save();
      }
      if (!batch.cardinalities.isEmpty() && !batch.usedCardinalities) {
        terminal
            .err()
            .println("warning: " + options.cardinalities + " names none of these queries");
      }
      if (database != null) {
        TargetOptions.warnOfUnanalyzed(database, terminal);
      }
      return batch.failed ? ExitCode.SOFTWARE : ExitCode.OK;
    }
  }

  /** One time through the batch. Only the last writes anything. */
  private final class Pass {
    private final Session session;
    private final boolean isLast;
    // All the -c options count as one script.
    private final Map<Object, Integer> queriesByScript = new HashMap<>();
    private int place;

    Pass(Session session, boolean isLast) {
      this.session = session;
      this.isLast = isLast;
    }

    void run() {
      for (Inputs.Input input : inputs) {
        Object script = input.file() == null ? input.name() : input;
        for (SourceText statement : statementsOf(input)) {
          if (destination.isBroken()) {
            return;
          }
          int number = queriesByScript.getOrDefault(script, 0) + 1;
          if (take(statement, number == 1 ? input.name() : input.name() + ":" + number)) {
            queriesByScript.put(script, number);
            place++;
          }
        }
      }
      // Only now, as a script may define its own tables.
      List<String> unknown = isLast ? session.unknownTablesWithStatistics() : List.of();
      if (!unknown.isEmpty()) {
        terminal
            .err()
            .println(
                "warning: the statistics name tables that do not exist: "
                    + TextFormat.printable(String.join(", ", unknown)));
      }
    }

    private List<SourceText> statementsOf(Inputs.Input input) {
      try {
        return Script.split(input.text().get());
      } catch (IguazuException e) {
        fail(input.name(), e);
        return List.of();
      }
    }

    /** Returns whether the statement used the name, by giving a report or by failing. */
    private boolean take(SourceText statement, String name) {
      try {
        usedCardinalities |= cardinalities.containsKey(name);
        SearchOptions own =
            search.withCardinalities(cardinalities.getOrDefault(name, Cardinalities.NONE));
        Response response = task.take(session, statement, own);
        switch (response) {
          case Response.Answer answer ->
              report(new Report(name, statement, answer.plan(), answer.result(), null));
          case Response.Streamed(Plan plan, RowStream rows) ->
              report(new Report(name, statement, plan, rows, null));
          case Response.Analyzed(Plan plan, Profile profile) -> {
            if (actualRows != null && isLast) {
              actualRows.update(name, own.cardinalities(), profile);
            }
            report(new Report(name, statement, plan, null, profile));
          }
          case Response.Skipped _ -> noteSkipped(statement);
          case Response.Done _ -> {}
        }
        return !(response instanceof Response.Skipped || response instanceof Response.Done);
      } catch (RuntimeException | OutOfMemoryError e) {
        fail(name, e);
        return true;
      }
    }

    private void noteSkipped(SourceText statement) {
      if (!hasSkipped) {
        hasSkipped = true;
        terminal
            .err()
            .println(
                statement.start()
                    + ": note: optimize changes no rows, here or later;"
                    + " such statements are only checked");
      }
    }

    private void report(Report latest) {
      Report least = latest.withLeastTimes(leastTimes.getOrDefault(place, latest.times()));
      if (isLast) {
        destination.write(least);
        least
            .plan()
            .warnings()
            .forEach(warning ->
                terminal
                    .err()
                    .println(TextFormat.printable("warning: " + least.query() + ": " + warning)));
        String search = SearchText.of(least.plan());
        if (!search.isEmpty()) {
          terminal.out().flush();
          terminal
              .err()
              .printf("\n-- the search for %s\n%s", TextFormat.printable(least.query()), search);
        }
      } else {
        leastTimes.put(place, least.times());
      }
    }

    private void fail(String name, Throwable failure) {
      if (!isLast || destination.isBroken()) {
        return;
      }
      failed = true;
      String message =
          switch (failure) {
            case IguazuException _ -> String.valueOf(failure.getMessage());
            case OutOfMemoryError _ -> "the Java heap is too small; set IGUAZU_JAVA_OPTS=-Xmx...";
            default -> "internal error: " + failure;
          };
      terminal.err().println(failure instanceof SourceException ? message : name + ": " + message);
      String standIn = format.failure(name, message);
      try {
        if (!standIn.isEmpty()) {
          destination.write(name, out -> out.write(standIn));
        }
      } catch (IguazuException unwritable) {
        if (!message.equals(unwritable.getMessage())) {
          terminal.err().println(name + ": " + unwritable.getMessage());
        }
      }
    }
  }
}
