package dev.iguazu.algebra.logical;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The rows of all the branches, whose fields have exactly the types of the union's own. */
public record UnionAll(List<Branch> branches, List<Column> fields) implements Relation {
  public UnionAll {
    branches = List.copyOf(branches);
    fields = List.copyOf(fields);
  }

  /** Returns the column of a branch that gives each field its values. */
  public Map<Column, Column> sourcesIn(Branch branch) {
    Map<Column, Column> sources = new HashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      sources.put(fields.get(i), branch.fields().get(i));
    }
    return sources;
  }

  /** Returns the columns of a branch that give some of the fields their values. */
  public List<Column> inBranch(Branch branch, List<Column> wanted) {
    Map<Column, Column> sources = sourcesIn(branch);
    return Lists.map(wanted, field -> requireNonNull(sources.get(field)));
  }

  @Override
  public ColumnSet columns() {
    return ColumnSet.of(fields);
  }

  @Override
  public List<Relation> inputs() {
    return Lists.map(branches, Branch::relation);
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
