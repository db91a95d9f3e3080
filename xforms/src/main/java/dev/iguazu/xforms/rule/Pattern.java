package dev.iguazu.xforms.rule;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.memo.Group;
import java.util.ArrayList;
import java.util.List;

/**
 * The shape of the trees that a rule applies to.
 *
 * @param inputs a pattern for each input of the root; none to take the inputs as they come
 */
public record Pattern<T extends Relation>(Class<T> root, List<Pattern<?>> inputs) {
  /** Matches any relation. In the memo it binds a whole group, without looking inside. */
  public static final Pattern<Relation> ANY = of(Relation.class);

  public static <T extends Relation> Pattern<T> of(Class<T> root, Pattern<?>... inputs) {
    return new Pattern<>(root, List.of(inputs));
  }

  /**
   * Returns each way to match at an operator. Where the pattern looks into an input that is a
   * group, every fitting expression of the group stands in for it in turn.
   */
  public List<T> bindings(Relation operator) {
    if (!root.isInstance(operator)) {
      return List.of();
    }
    List<T> bindings = List.of(root.cast(operator));
    for (int i = 0; i < inputs.size(); i++) {
      List<T> extended = new ArrayList<>(bindings.size());
      for (Relation input : inputs.get(i).bindingsOfInput(operator.inputs().get(i))) {
        for (T partial : bindings) {
          extended.add(withInput(partial, i, input));
        }
      }
      bindings = extended;
    }
    return bindings;
  }

  /**
   * Whether it matches a tree that has no groups in it.
   *
   * @hidden
   */
  public boolean matches(Relation tree) {
    boolean fits = root.isInstance(tree);
    for (int i = 0; fits && i < inputs.size(); i++) {
      fits = inputs.get(i).matches(tree.inputs().get(i));
    }
    return fits;
  }

  private List<T> bindingsOfInput(Relation input) {
    if (!(input instanceof Group group) || root.isInstance(input)) {
      return bindings(input);
    }
    List<T> bindings = new ArrayList<>();
    group.expressions().forEach(expression -> bindings.addAll(bindings(expression.operator())));
    return bindings;
  }

  private T withInput(T operator, int position, Relation input) {
    if (Lists.same(operator.inputs().get(position), input)) {
      return operator;
    }
    List<Relation> replaced = new ArrayList<>(operator.inputs());
    replaced.set(position, input);
    return root.cast(operator.withInputs(replaced));
  }
}
