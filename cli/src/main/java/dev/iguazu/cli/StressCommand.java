package dev.iguazu.cli;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Planner;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.Script;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.harness.StressReport;
import dev.iguazu.stress.harness.StressTest;
import dev.iguazu.stress.harness.Violation;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "stress",
    description = "Plan many queries at once, and check each plan against that of one thread.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class StressCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(
      paramLabel = "PATH",
      description = "SQL files or folders of them; none for generated queries.")
  List<Path> paths = new ArrayList<>();

  @Option(names = "-c", paramLabel = "SQL", description = "Statements to take after the files.")
  List<String> commands = new ArrayList<>();

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      description = "Default: 60s, unless --trials is given.")
  @Nullable Duration duration;

  @Option(names = "--trials", paramLabel = "N", description = "End after so many optimizations.")
  @Nullable Long trials;

  @Option(
      names = "--clients",
      paramLabel = "N",
      description = "Threads that ask for plans. Default: twice --threads.")
  @Nullable Integer clients;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "Decides every trial. Default: a new one each time.")
  long seed = ThreadLocalRandom.current().nextLong(1_000_000_000);

  @Option(names = "--faults", description = "Inject failures, stalls, cancellations and timeouts.")
  boolean faults;

  @Option(
      names = "--driver",
      paramLabel = "WHERE",
      description = "actors or simulation. Default: both.")
  @Nullable Driver driver;

  @Option(names = "--trial", paramLabel = "N", description = "Rerun only this trial.")
  @Nullable Long trial;

  @Option(
      names = "--patience",
      paramLabel = "TIME",
      description = "When a trial counts as hanging. Default: 60s.")
  @Nullable Duration patience;

  @Mixin PlannerOptions planner = new PlannerOptions();

  StressCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    int callers = Objects.requireNonNullElse(clients, 2 * Math.max(1, planner.threads));
    StressText text = new StressText(terminal);
    StressReport report =
        UsageException.checking(() -> test().clients(callers).progress(text::showProgress).run());
    text.showResult(report, planner.threads, callers, at -> rerun(at, callers));
    return report.violations().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private StressTest test() {
    SearchOptions options = planner.searchOptions();
    Catalog catalog = planner.catalogOver(Catalog.EMPTY);
    List<SourceText> queries = new ArrayList<>();
    if (!paths.isEmpty() || !commands.isEmpty()) {
      Inputs.of(paths, commands, terminal.in())
          .forEach(input -> queries.addAll(Script.split(input.text().get())));
      if (queries.isEmpty()) {
        throw new IguazuException("the input holds no query");
      }
    } else if (!planner.schemas.isEmpty() || planner.statistics != null) {
      throw new IguazuException("generated queries have their own tables; name your queries too");
    }
    StressTest test =
        StressTest.of(() -> Planner.builder().catalog(catalog).options(options))
            .sources(queries)
            .threads(planner.threads)
            .seed(seed)
            .faults(faults);
    Optional.ofNullable(trials)
        .ifPresent(count -> test.trials(count).duration(ChronoUnit.FOREVER.getDuration()));
    Optional.ofNullable(duration).ifPresent(test::duration);
    Optional.ofNullable(driver).ifPresent(test::driver);
    Optional.ofNullable(trial).ifPresent(test::onlyTrial);
    Optional.ofNullable(patience).ifPresent(test::patience);
    return test;
  }

  private String rerun(Violation.Occurrence at, int callers) {
    List<Object> words =
        new ArrayList<>(
            List.of(
                "iguazu",
                "stress",
                "--seed",
                seed,
                "--trial",
                at.trial(),
                "--driver",
                at.driver().name().toLowerCase(Locale.ROOT),
                "--clients",
                callers));
    if (faults) {
      words.add("--faults");
    }
    words.addAll(planner.asArguments());
    commands.forEach(sql -> words.addAll(List.of("-c", sql)));
    words.addAll(paths);
    return words.stream().map(word -> quoted(word.toString())).collect(Collectors.joining(" "));
  }

  /** Quotes a word for a POSIX shell, if it needs that. */
  private static String quoted(String word) {
    return word.matches("[\\w./,:=+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
