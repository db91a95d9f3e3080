package dev.iguazu.engine;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.Statement;
import dev.iguazu.xforms.rule.JoinOrder;
import dev.iguazu.xforms.rule.Rule;
import java.util.Arrays;
import java.util.HashMap;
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
          CostModel.BY_NAME.entrySet().stream()
              .collect(
                  Collectors.toMap(
                      Map.Entry::getKey,
                      model -> options -> options.withCostModel(model.getValue()))),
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

  void switchRule(Rule rule, boolean enabled) {
    enabledRules.put(rule.name(), enabled);
  }

  SearchOptions applyTo(SearchOptions given) {
    SearchOptions options = given;
    for (UnaryOperator<SearchOptions> change : changes.values()) {
      options = change.apply(options);
    }
    if (enabledRules.isEmpty()) {
      return options;
    }
    Set<String> disabled = given.rules().disabledNames();
    disabled.addAll(enabledRules.keySet());
    disabled.removeIf(rule -> enabledRules.getOrDefault(rule, false));
    return options.withDisabledRules(disabled);
  }
}
