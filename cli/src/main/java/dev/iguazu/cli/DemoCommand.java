package dev.iguazu.cli;

import static java.util.Objects.requireNonNull;

import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Response;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.data.DataSet;
import dev.iguazu.stress.data.Retail;
import dev.iguazu.xforms.rule.JoinOrder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
    name = "demo",
    description = "Generate a small data set, then plan and run a join of 20 tables.")
final class DemoCommand implements Callable<Integer> {
  // The first runs wait for the JIT compiler, which says little about the optimizer.
  private static final int RUNS = 5;

  private final Terminal terminal;

  DemoCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    int threads = new PlannerOptions().threads;
    terminal.err().println("Generating two million sales of a chain of shops, in 20 tables...");
    DataSet data = Retail.atScale(1);
    Path folder = Files.createTempDirectory("iguazu-demo");
    try {
      data.writeTo(folder);
      try (Engine engine = new Engine(threads, Driver.ACTORS, folder)) {
        show(fastestRun(engine.newSession(Catalog.fromDdl(data.ddl()))), threads);
      }
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
    return 0;
  }

  private static Report fastestRun(Session session) {
    SourceText query = SourceText.of("demo", Retail.QUERY);
    Report fastest = null;
    for (int run = 0; run < RUNS; run++) {
      Response.Answer answer =
          (Response.Answer)
              session.run(query, SearchOptions.DEFAULT.withJoinOrder(JoinOrder.EXHAUSTIVE));
      Report report = new Report("demo", query, answer.plan(), answer.result(), null);
      fastest = fastest == null ? report : report.withLeastTimes(fastest.times());
    }
    return requireNonNull(fastest);
  }

  private void show(Report report, int threads) throws IOException {
    PrintWriter out = terminal.out();
    out.printf("\nThe query:\n\n%s\n", Retail.QUERY.strip());
    out.printf("\nIts plan, found by %d actors over one lock-free memo:\n\n", threads);
    new PlanAsText(/* showsRules= */ false).write(report, out);
    out.printf("\nIts result, computed on %d threads:\n\n", threads);
    new RowsAsTable().write(report, out);
    out.printf(
        "\nTimes are the least of %d runs. To try your own queries: ./iguazu run --help\n", RUNS);
  }
}
