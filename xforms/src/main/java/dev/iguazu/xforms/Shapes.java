package dev.iguazu.xforms;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Relation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Gives all equal trees one object, in which the normalizer keeps what it has seen of them. */
final class Shapes {
  static final class Shape {
    final BitSet unchangedBy = new BitSet();
    boolean hasSettledInputs;
    boolean hasSettledScalars;
  }

  /** An operator with its inputs blanked out, so that hashing it does not walk the tree. */
  private record Key(Relation operator, List<Shape> inputs) {}

  private final IdentityHashMap<Relation, Shape> byIdentity = new IdentityHashMap<>(128);
  private final Map<Key, Shape> byStructure = new HashMap<>(128);

  Shape of(Relation tree) {
    Shape known = byIdentity.get(tree);
    if (known != null) {
      return known;
    }
    if (inputsAreKnown(tree)) {
      return add(tree);
    }
    // Without recursion, as a tree of written joins can be thousands deep.
    List<Relation> unknown = new ArrayList<>(List.of(tree));
    for (int i = 0; i < unknown.size(); i++) {
      for (Relation input : unknown.get(i).inputs()) {
        if (!byIdentity.containsKey(input)) {
          unknown.add(input);
        }
      }
    }
    unknown.reversed().forEach(this::add);
    return requireNonNull(byIdentity.get(tree));
  }

  private boolean inputsAreKnown(Relation operator) {
    for (Relation input : operator.inputs()) {
      if (!byIdentity.containsKey(input)) {
        return false;
      }
    }
    return true;
  }

  private Shape add(Relation operator) {
    List<Shape> inputs = new ArrayList<>(operator.inputs().size());
    operator.inputs().forEach(input -> inputs.add(requireNonNull(byIdentity.get(input))));
    Key key =
        new Key(
            operator.withInputs(Collections.nCopies(inputs.size(), ConstantRows.SINGLE)), inputs);
    Shape shape = byStructure.computeIfAbsent(key, unused -> new Shape());
    byIdentity.put(operator, shape);
    return shape;
  }
}
