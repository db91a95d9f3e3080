package dev.iguazu.executor.multiway;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.PhysicalOperator.MultiwayJoin;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.executor.aggregate.ValueCodes;
import dev.iguazu.executor.pipeline.Collector;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Source;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.RowNumbers;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Prepares a multiway join: numbers each variable's values, orders the variables and builds the
 * tries. An input whose other columns are read gets one more variable, its row number.
 */
public final class MultiwayRunner {
  /** Where a column of the result comes from: a vector, at the code of a variable. */
  record Origin(int variable, Vector values) {}

  final @Nullable Column count;
  final boolean isCountRead;
  final Map<Column, Origin> outputs = new HashMap<>();
  final int[] domains;
  final VariableOrder order;
  final List<Trie> tries;

  /** For each input, the code of each row in each of its variables. */
  private final List<Map<Integer, int[]>> codes = new ArrayList<>();

  private MultiwayRunner(MultiwayJoin join, ColumnSet wanted, List<Rows> inputs, Workers workers) {
    this.count = join.count();
    this.isCountRead = wanted.contains(count);
    List<List<Column>> variables = join.variables();
    inputs.forEach(_ -> codes.add(new ConcurrentHashMap<>()));
    long rows = inputs.stream().mapToLong(Rows::size).sum();
    List<Vector> values =
        workers.map(
            variables.size(),
            rows,
            variable -> encode(variable, variables.get(variable), inputs, workers));
    IntArrayList sizes = new IntArrayList();
    BitSet read = new BitSet();
    for (int variable = 0; variable < variables.size(); variable++) {
      sizes.addInt(values.get(variable).size());
      for (Column column : wanted.intersection(ColumnSet.of(variables.get(variable)))) {
        outputs.put(column, new Origin(variable, values.get(variable)));
        read.set(variable);
      }
    }
    BitSet rowNumbers = new BitSet();
    for (int input = 0; input < inputs.size(); input++) {
      if (addOtherColumns(inputs.get(input), wanted, sizes.size())) {
        codes.get(input).keySet().forEach(read::set);
        codes.get(input).put(sizes.size(), IntStream.range(0, inputs.get(input).size()).toArray());
        rowNumbers.set(sizes.size());
        sizes.addInt(inputs.get(input).size());
      }
    }
    domains = sizes.toIntArray();
    order =
        new VariableOrder(Lists.map(codes, MultiwayRunner::variablesOf), domains, read, rowNumbers);
    tries =
        workers.map(
            inputs.size(),
            rows,
            input ->
                trieOf(codes.get(input), weightsOf(inputs.get(input), join.weights()), workers));
    codes.clear();
  }

  /**
   * Runs the inputs, and returns the pipeline of the join's rows. If one is empty, another's
   * failure does not count.
   */
  public static Pipeline over(
      MultiwayJoin join, PlanNode node, List<Pipeline> pipelines, Workers workers) {
    List<Rows> inputs = new ArrayList<>();
    EvaluationException failure = null;
    for (int input = 0; input < pipelines.size(); input++) {
      try {
        inputs.add(
            Collector.collect(
                pipelines.get(input), List.copyOf(node.inputs().get(input).columns()), workers));
        if (inputs.getLast().size() == 0) {
          return Pipeline.empty(List.of());
        }
      } catch (EvaluationException thrown) {
        failure = thrown;
      }
    }
    if (failure != null) {
      throw failure;
    }
    MultiwayRunner runner = new MultiwayRunner(join, node.columns(), inputs, workers);
    return new Pipeline(
            new Source(
                RowNumbers.addedTo(Map.of()), runner.domains[runner.order.listed.getFirst()]))
        .cutFinely()
        .then(batch -> new Bindings(batch, runner, workers));
  }

  /** Gives codes to a variable's columns, and returns the value of each code. */
  private Vector encode(int variable, List<Column> columns, List<Rows> inputs, Workers workers) {
    ValueCodes known = new ValueCodes(columns.getFirst());
    for (int input = 0; input < inputs.size(); input++) {
      for (Column column : columns) {
        Vector values = inputs.get(input).byColumn().get(column);
        if (values != null) {
          codes.get(input).put(variable, known.encode(values, workers));
        }
      }
    }
    return known.values();
  }

  /** Notes the wanted columns of an input that are no variable, and returns whether it has any. */
  private boolean addOtherColumns(Rows input, ColumnSet wanted, int variable) {
    int before = outputs.size();
    input
        .byColumn()
        .forEach((scalar, values) -> {
          if (scalar instanceof Column column && wanted.contains(column)) {
            outputs.putIfAbsent(column, new Origin(variable, values));
          }
        });
    return outputs.size() > before;
  }

  private static BitSet variablesOf(Map<Integer, int[]> input) {
    BitSet variables = new BitSet();
    input.keySet().forEach(variables::set);
    return variables;
  }

  private static long[] weightsOf(Rows input, List<Column> columns) {
    long[] weights = new long[input.size()];
    Arrays.fill(weights, 1);
    for (Column column : columns) {
      Vector factors = input.byColumn().get(column);
      for (int row = 0; factors != null && row < weights.length; row++) {
        weights[row] =
            Counts.product(
                weights[row], factors.excess(row) == 0 ? factors.values()[row] : Counts.TOO_MANY);
      }
    }
    return weights;
  }

  private Trie trieOf(Map<Integer, int[]> input, long[] weights, Workers workers) {
    workers.allowance().hold((long) weights.length * input.size() * Trie.BYTES_PER_VALUE);
    List<Integer> variables =
        input.keySet().stream().sorted(Comparator.comparingInt(order::rankOf)).toList();
    return new Trie(
        variables.stream().mapToInt(Integer::intValue).toArray(),
        variables.stream().map(input::get).toArray(int[][]::new),
        weights,
        domains);
  }
}
