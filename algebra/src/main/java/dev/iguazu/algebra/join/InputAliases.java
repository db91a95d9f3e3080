package dev.iguazu.algebra.join;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the inputs of a join by the aliases of the tables in them, in any case. */
public final class InputAliases {
  private final List<List<String>> ofInputs;
  private final Map<String, Integer> inputOf = new HashMap<>();

  public InputAliases(List<List<String>> ofInputs) {
    this.ofInputs = ofInputs;
    for (int input = 0; input < ofInputs.size(); input++) {
      for (String alias : ofInputs.get(input)) {
        inputOf.put(fold(alias), input);
      }
    }
  }

  public static String fold(String alias) {
    return alias.toLowerCase(Locale.ROOT);
  }

  /**
   * Returns the inputs that hold these folded aliases and no others, or null if there are none
   * such.
   */
  public @Nullable RelationSet exactly(Collection<String> aliases) {
    BitSet inputs = new BitSet();
    int held = 0;
    for (String alias : aliases) {
      Integer input = inputOf.get(alias);
      if (input == null) {
        return null;
      }
      held += inputs.get(input) ? 0 : ofInputs.get(input).size();
      inputs.set(input);
    }
    return held == aliases.size() ? RelationSet.of(inputs.stream().toArray()) : null;
  }
}
