package dev.iguazu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.postgres.ConnectionString;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.time.Duration;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code iguazu} command. */
@Command(
    name = "iguazu",
    description = "A parallel Cascades SQL optimizer. Start with: iguazu demo")
public final class Iguazu {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Iguazu() {}

  @SuppressWarnings("SystemConsoleNull") // From JDK 25 on it is null again without a terminal.
  public static void main(String[] arguments) {
    // Not System.out, which would hide a failed write from the PrintWriter.
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    boolean isInteractive = System.console() != null;
    System.exit(
        run(
            new Terminal(System.in, out, new PrintWriter(System.err, true, UTF_8), isInteractive),
            arguments));
  }

  /** Runs a command and returns its exit status. */
  static int run(Terminal terminal, String... arguments) {
    int status =
        new CommandLine(new Iguazu())
            .addSubcommand(new DemoCommand(terminal))
            .addSubcommand(new OptimizeCommand(terminal))
            .addSubcommand(new RunCommand(terminal))
            .addSubcommand(new AnalyzeCommand(terminal))
            .addSubcommand(new CompareCommand(terminal))
            .addSubcommand(new RulesCommand(terminal))
            .addSubcommand(new StressCommand(terminal))
            .addSubcommand(new GenerateCommand(terminal))
            .registerConverter(Duration.class, Quantities::duration)
            .setOut(terminal.out())
            .setErr(terminal.err())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler((mistake, _) -> {
              terminal
                  .err()
                  .println(ConnectionString.withoutPasswords(String.valueOf(mistake.getMessage())));
              if (!CommandLine.UnmatchedArgumentException.printSuggestions(
                  mistake, terminal.err())) {
                mistake.getCommandLine().usage(terminal.err());
              }
              return ExitCode.USAGE;
            })
            .setExecutionExceptionHandler((failure, _, _) -> {
              if (!(failure instanceof IguazuException)) {
                throw failure;
              }
              terminal
                  .err()
                  .println(
                      "iguazu: "
                          + ConnectionString.withoutPasswords(
                              String.valueOf(failure.getMessage())));
              return failure instanceof UsageException ? ExitCode.USAGE : ExitCode.SOFTWARE;
            })
            .execute(arguments);
    return terminal.out().checkError() && status == ExitCode.OK ? ExitCode.SOFTWARE : status;
  }
}
