package dev.iguazu.scheduler;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.Versioned;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.xforms.RuleCatalogue;
import dev.iguazu.xforms.rule.Rule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Spells out all that a plan depends on in some options, for the key of a cache. */
final class Signature {
  private final String settings;
  private final List<Versioned> extensions = new ArrayList<>();

  Signature(SearchOptions options) {
    List<Rule> rules = options.rules().catalogue().rules();
    List<Rule> added = rules.subList(RuleCatalogue.STANDARD.rules().size(), rules.size());
    extensions.addAll(added);
    extensions.addAll(Lists.ofNullable(options.estimator()));
    if (!CostModel.BY_NAME.containsValue(options.costModel())) {
      extensions.add(options.costModel());
    }
    settings =
        spell(
            List.of(
                options.target(),
                options.nodes(),
                options.joinOrder(),
                options.costModel().getClass().getName(),
                spell(new TreeSet<>(options.rules().disabledNames())),
                spell(Lists.map(added, Rule::name)),
                spell(Lists.map(extensions, each -> each.getClass().getName())),
                spell(
                    options.cardinalities().rowsByAliases().entrySet().stream()
                        .map(count -> spell(new TreeSet<>(count.getKey())) + count.getValue())
                        .sorted()
                        .toList()),
                options.pruning(),
                options.effort(),
                options.searchMemoryLimit()));
  }

  /** Asks for the versions each time, as they may change. Returns null if one is missing. */
  @Nullable String current() {
    if (extensions.isEmpty()) {
      return settings;
    }
    List<String> parts = new ArrayList<>(List.of(settings));
    for (Versioned extension : extensions) {
      String version = versionOf(extension);
      if (version == null) {
        return null;
      }
      parts.add(version);
    }
    return spell(parts);
  }

  private static @Nullable String versionOf(Versioned extension) {
    try {
      return extension.version();
    } catch (Throwable failure) {
      throw PlanningException.blaming("the version of " + extension.getClass().getName(), failure);
    }
  }

  /** Each part follows its length, so that no two lists are spelled alike. */
  private static String spell(Collection<?> parts) {
    StringBuilder text = new StringBuilder();
    for (Object part : parts) {
      String word = part.toString();
      text.append(word.length()).append(':').append(word);
    }
    return text.toString();
  }
}
