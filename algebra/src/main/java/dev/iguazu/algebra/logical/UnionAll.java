package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of all the branches, whose fields have exactly the types of the union's own. */
public record UnionAll(List<Branch> branches, List<Column> fields) implements Relation {
  public UnionAll {
    branches = List.copyOf(branches);
    fields = List.copyOf(fields);
  }

  @Override
  public ColumnSet columns() {
    return ColumnSet.of(fields);
  }

  @Override
  public List<Relation> inputs() {
    return branches.stream().map(Branch::relation).toList();
  }

  @Override
  public Relation withInputs(List<Relation> inputs) {
    return new UnionAll(
        IntStream.range(0, inputs.size())
            .mapToObj(i -> branches.get(i).over(inputs.get(i)))
            .toList(),
        fields);
  }
}
