package dev.iguazu.xforms;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Relation;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives all equal trees one object, in which the normalizer keeps what it has seen of them. */
final class Shapes {
  /**
   * A tree, which equals another if their roots are alike and their inputs have the same shapes.
   */
  static final class Shape {
    final BitSet unchangedBy = new BitSet();
    boolean hasSettledInputs;
    boolean hasSettledScalars;
    private final Relation operator;
    private final Shape[] inputs;
    private final int hash;

    private Shape(Relation operator, Shape[] inputs) {
      this.operator = operator;
      this.inputs = inputs;
      // Its inputs tell nearly any operator apart, unless all that it has is a row of constants.
      boolean isBare =
          inputs.length == 0 || (inputs.length == 1 && inputs[0].operator instanceof ConstantRows);
      int own = isBare ? operator.hashCode() : operator.getClass().hashCode();
      this.hash = 31 * Arrays.hashCode(inputs) + own;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Shape shape
          && hash == shape.hash
          && inputs.length == shape.inputs.length
          && Lists.sameElements(Arrays.asList(inputs), Arrays.asList(shape.inputs))
          && operator.equals(
              Lists.sameElements(operator.inputs(), shape.operator.inputs())
                  ? shape.operator
                  : shape.operator.withInputs(operator.inputs()));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  private final IdentityHashMap<Relation, Shape> byIdentity = new IdentityHashMap<>(64);
  private final Map<Shape, Shape> byStructure = new HashMap<>(64);

  /** Works without recursion, as a tree of written joins can be thousands deep. */
  Shape of(Relation tree) {
    Shape shape = byIdentity.get(tree);
    if (shape == null) {
      Deque<Relation> unknown = new ArrayDeque<>(4);
      for (unknown.push(tree); !unknown.isEmpty(); ) {
        shape = addUnlessInputsAreUnknown(unknown.element(), unknown);
        if (shape != null) {
          unknown.pop();
        }
      }
    }
    return requireNonNull(shape);
  }

  private @Nullable Shape addUnlessInputsAreUnknown(Relation operator, Deque<Relation> unknown) {
    List<Relation> inputs = operator.inputs();
    Shape[] shapes = new Shape[inputs.size()];
    int waiting = unknown.size();
    for (int i = 0; i < shapes.length; i++) {
      Shape known = byIdentity.get(inputs.get(i));
      if (known == null) {
        unknown.push(inputs.get(i));
      } else {
        shapes[i] = known;
      }
    }
    if (unknown.size() > waiting) {
      return null;
    }
    Shape made = new Shape(operator, shapes);
    Shape shape = Objects.requireNonNullElse(byStructure.putIfAbsent(made, made), made);
    byIdentity.put(operator, shape);
    return shape;
  }
}
