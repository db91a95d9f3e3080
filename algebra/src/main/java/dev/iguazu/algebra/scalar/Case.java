package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.type.DataType;
import java.util.ArrayList;
import java.util.List;

/**
 * The result of the first branch whose condition is true. All results have one type. Nothing is
 * evaluated for a row that does not reach it, so a condition guards against errors.
 */
public record Case(List<Branch> branches, Scalar otherwise) implements Scalar {
  /** One {@code WHEN condition THEN result}. */
  public record Branch(Scalar condition, Scalar result) {}

  public Case {
    branches = List.copyOf(branches);
  }

  @Override
  public DataType type() {
    return otherwise.type();
  }

  @Override
  public List<Scalar> operands() {
    List<Scalar> operands = new ArrayList<>(2 * branches.size() + 1);
    for (Branch branch : branches) {
      operands.add(branch.condition);
      operands.add(branch.result);
    }
    operands.add(otherwise);
    return operands;
  }

  @Override
  public Scalar withOperands(List<Scalar> operands) {
    List<Branch> replaced = new ArrayList<>(branches.size());
    for (int i = 0; i < branches.size(); i++) {
      replaced.add(new Branch(operands.get(2 * i), operands.get(2 * i + 1)));
    }
    return new Case(replaced, operands.getLast());
  }
}
