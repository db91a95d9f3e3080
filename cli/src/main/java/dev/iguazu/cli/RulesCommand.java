package dev.iguazu.cli;

import dev.iguazu.xforms.RuleCatalogue;
import dev.iguazu.xforms.rule.Rule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "rules", description = "List the rules, any of which --disable can turn off.")
final class RulesCommand implements Runnable {
  private final Terminal terminal;

  @Option(names = "--plugin", paramLabel = "JAR", description = "List its rules too; repeatable.")
  List<Path> plugins = new ArrayList<>();

  RulesCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    List<Rule> rules =
        UsageException.checking(() -> RuleCatalogue.STANDARD.with(Plugins.load(plugins).rules()))
            .rules();
    int width = rules.stream().mapToInt(rule -> rule.name().length()).max().orElseThrow();
    String line = "%-" + width + "s  %-9s  %-9s  %s\n";
    terminal.out().printf(line, "rule", "phase", "family", "what it does");
    for (Rule rule : rules) {
      String phase = rule.phase().name().toLowerCase(Locale.ROOT);
      terminal.out().printf(line, rule.name(), phase, rule.family(), rule.description());
    }
  }
}
