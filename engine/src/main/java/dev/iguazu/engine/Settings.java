package dev.iguazu.engine;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.costing.CostModel;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.Statement;
import dev.iguazu.xforms.JoinOrder;
import dev.iguazu.xforms.Rule;
import dev.iguazu.xforms.RuleCatalogue;
import dev.iguazu.xforms.RuleSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** What SET and the switching of rules have changed in a session. */
final class Settings {
  /** For each setting, what each of its values does. */
  private static final Map<String, Map<String, UnaryOperator<SearchOptions>>> EFFECTS =
      Map.of(
          "join_order",
          Arrays.stream(JoinOrder.values())
              .collect(
                  Collectors.toMap(
                      JoinOrder::toString, order -> options -> options.withJoinOrder(order))),
          "cost_model",
          Map.of(
              "default",
              options -> options.withCostModel(CostModel.DEFAULT),
              "cout",
              options -> options.withCostModel(CostModel.COUT)),
          "pruning",
          Map.of(
              "on",
              pruning(true),
              "true",
              pruning(true),
              "off",
              pruning(false),
              "false",
              pruning(false)));

  private final Map<String, UnaryOperator<SearchOptions>> changes = new HashMap<>();
  private final Map<String, Boolean> enabledRules = new HashMap<>();

  private static UnaryOperator<SearchOptions> pruning(boolean pruning) {
    return options -> options.withPruning(pruning);
  }

  void set(Statement.Setting setting) {
    String value = setting.value();
    if (value == null && setting.name().equals("all")) {
      changes.clear();
      enabledRules.clear();
      return;
    }
    Map<String, UnaryOperator<SearchOptions>> effects =
        choose(EFFECTS, setting.name(), "setting", setting.position());
    if (value == null) {
      changes.remove(setting.name());
    } else {
      changes.put(
          setting.name(), choose(effects, value, "value of " + setting.name(), setting.position()));
    }
  }

  private static <T> T choose(Map<String, T> choices, String name, String noun, Position position) {
    T choice = choices.get(name.toLowerCase(Locale.ROOT));
    if (choice == null) {
      throw new SourceException(
          position,
          "\"%s\" is no %s; choose from %s"
              .formatted(name, noun, String.join(", ", new TreeSet<>(choices.keySet()))));
    }
    return choice;
  }

  void switchRule(String name, boolean enabled) {
    // The catalogue refuses a name that it does not know, and decides how names match.
    disabledIn(RuleCatalogue.STANDARD.without(Set.of(name)))
        .forEach(rule -> enabledRules.put(rule, enabled));
  }

  SearchOptions applyTo(SearchOptions given) {
    SearchOptions options = given;
    for (UnaryOperator<SearchOptions> change : changes.values()) {
      options = change.apply(options);
    }
    if (enabledRules.isEmpty()) {
      return options;
    }
    Set<String> disabled = disabledIn(given.rules());
    disabled.addAll(enabledRules.keySet());
    disabled.removeIf(rule -> enabledRules.getOrDefault(rule, false));
    return options.withDisabledRules(disabled);
  }

  private static Set<String> disabledIn(RuleSet rules) {
    Set<String> names = new HashSet<>();
    RuleCatalogue.STANDARD.rules().forEach(rule -> names.add(rule.name()));
    rules.all(Rule.class).forEach(enabled -> names.remove(enabled.rule().name()));
    return names;
  }
}
