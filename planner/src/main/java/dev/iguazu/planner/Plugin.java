package dev.iguazu.planner;

import dev.iguazu.costing.model.CostModel;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.xforms.rule.Rule;
import java.util.List;
import java.util.Map;

/**
 * A user's rules and cost models. The command line's {@code --plugin} finds it in a jar as a {@link
 * java.util.ServiceLoader service}. An embedder can give them to {@link SearchOptions} directly.
 */
public interface Plugin {
  /** Returns rules to run after the built-in ones of their phase. */
  default List<Rule> rules() {
    return List.of();
  }

  /** Returns cost models, by the names that {@code --cost-model} takes. */
  default Map<String, CostModel> costModels() {
    return Map.of();
  }
}
