package dev.iguazu.memo;

import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Relation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One logical operator whose inputs are groups, with the rules claimed on it. */
public final class Expression {
  private final Relation operator;
  private final int hash;
  private final RuleClaims claims;

  private final List<String> madeBy;

  Expression(Relation operator, List<String> madeBy, int ruleCount) {
    this.madeBy = madeBy;
    this.operator = operator;
    this.hash = operator.hashCode();
    this.claims = new RuleClaims(ruleCount);
  }

  public Relation operator() {
    return operator;
  }

  public List<Group> inputs() {
    return Group.inputsOf(operator);
  }

  /** Whether its plans are found among {@link JoinGroups} rather than by implementation rules. */
  public boolean isJoin() {
    return operator instanceof JoinGraph || operator instanceof Join;
  }

  /** Returns the rules that derived it from its group's first expression. */
  public List<String> madeBy() {
    return madeBy;
  }

  public RuleClaims claims() {
    return claims;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Expression expression
        && hash == expression.hash
        && operator.equals(expression.operator);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
