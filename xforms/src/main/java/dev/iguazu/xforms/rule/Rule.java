package dev.iguazu.xforms.rule;

import dev.iguazu.algebra.Versioned;

/** A stateless, named step of optimization that users can list and disable. */
public interface Rule extends Versioned {
  default String name() {
    return getClass().getSimpleName();
  }

  /** Returns the topic that the rule belongs to, which is its package. */
  default String family() {
    String packageName = getClass().getPackageName();
    return packageName.substring(packageName.lastIndexOf('.') + 1);
  }

  /** Says in one line what the rule does. */
  String description();

  Phase phase();

  /**
   * Whether it changes which relations are joined. A cost model that compares the orders of one
   * fixed set of joins runs without such rules.
   */
  default boolean changesJoins() {
    return false;
  }
}
