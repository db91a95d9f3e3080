package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.List;

/**
 * The rows of an {@link Aggregate} for each of several sets of keys.
 *
 * @param keys the input's columns that any set groups by
 * @param keyFields for each key, a new column that holds it, or NULL in a set that lacks it
 * @param setNumber an integer column with the position of the row's set, from 0
 */
public record GroupingSets(
    Relation input,
    List<Column> keys,
    List<Column> keyFields,
    List<List<Column>> sets,
    List<AggregateCall> calls,
    Column setNumber)
    implements Relation {
  public GroupingSets {
    keys = List.copyOf(keys);
    keyFields = List.copyOf(keyFields);
    sets = List.copyOf(sets);
    calls = List.copyOf(calls);
  }

  @Override
  public ColumnSet columns() {
    return ColumnSet.of(keyFields)
        .union(Lists.map(calls, AggregateCall::column))
        .union(List.of(setNumber));
  }

  @Override
  public List<Relation> inputs() {
    return List.of(input);
  }

  @Override
  public Relation withInputs(List<Relation> inputs) {
    return new GroupingSets(inputs.getFirst(), keys, keyFields, sets, calls, setNumber);
  }
}
