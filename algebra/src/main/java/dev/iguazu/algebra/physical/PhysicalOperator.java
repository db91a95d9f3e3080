package dev.iguazu.algebra.physical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Buffer;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.logical.Recursion;
import dev.iguazu.algebra.logical.ScannedColumns;
import dev.iguazu.algebra.property.Distribution;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.WindowCall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An algorithm, without its inputs. A row passes a list of conditions if all are true. Output is in
 * no particular order unless the operator says otherwise.
 */
public sealed interface PhysicalOperator {
  /** Returns the expressions that the operator evaluates on its input or its table. */
  List<Scalar> scalars();

  /**
   * Reads the rows of a table that pass.
   *
   * @param access how an index finds rows to test, or null if all are
   * @param reducedOn join keys on which it exchanges filters with other scans of its {@link
   *     Channels}, so that it may leave out rows that cannot reach the result
   * @param pruning null if it reads the whole table
   */
  record TableScan(
      ScannedColumns read,
      String alias,
      List<Scalar> conditions,
      @Nullable IndexAccess access,
      List<Column> reducedOn,
      @Nullable Pruning pruning)
      implements PhysicalOperator {
    public TableScan {
      conditions = List.copyOf(conditions);
      reducedOn = List.copyOf(reducedOn);
    }

    public TableScan(ScannedColumns read, String alias, List<Scalar> conditions) {
      this(read, alias, conditions, null, List.of(), null);
    }

    public TableScan through(IndexAccess index) {
      return new TableScan(read, alias, conditions, index, reducedOn, pruning);
    }

    public TableScan withReduction(List<Column> keys) {
      return new TableScan(read, alias, conditions, access, keys, pruning);
    }

    public TableScan withPruning(Pruning partitions) {
      return new TableScan(read, alias, conditions, access, reducedOn, partitions);
    }

    /** Whether it must wait for a join's keys, to know which partitions to read. */
    public boolean isPrunedByJoin() {
      return pruning != null && !pruning.byJoinOn().isEmpty();
    }

    /** Returns the order in which it gives its rows. */
    public Ordering ordering() {
      return access instanceof IndexAccess.Range range ? range.ordering() : Ordering.ANY;
    }

    /** Whether its index holds all the columns that it reads. */
    public boolean isIndexOnly() {
      return access instanceof IndexAccess.Range range && range.index().containsAll(read.columns());
    }

    public Table table() {
      return read.table();
    }

    @Override
    public List<Scalar> scalars() {
      return conditions;
    }
  }

  /** Produces the listed rows, each with a value for each field. */
  record ListRows(List<Column> fields, List<List<Literal>> rows) implements PhysicalOperator {
    public ListRows {
      fields = List.copyOf(fields);
      rows = Lists.copyOfEach(rows);
    }

    @Override
    public List<Scalar> scalars() {
      return List.of();
    }
  }

  /** Reads a buffer that an operator above has filled, with a column for each of its fields. */
  record ReadBuffer(Buffer buffer, List<Column> fields) implements PhysicalOperator {
    public ReadBuffer {
      fields = List.copyOf(fields);
    }

    @Override
    public List<Scalar> scalars() {
      return List.of();
    }
  }

  /** Keeps the rows that pass, in their order. */
  record Select(List<Scalar> conditions) implements PhysicalOperator {
    public Select {
      conditions = List.copyOf(conditions);
    }

    @Override
    public List<Scalar> scalars() {
      return conditions;
    }
  }

  /** Computes the assigned columns, and keeps the order of the rows. */
  record Compute(List<Assignment> assignments) implements PhysicalOperator {
    public Compute {
      assignments = List.copyOf(assignments);
    }

    @Override
    public List<Scalar> scalars() {
      return Lists.map(assignments, Assignment::value);
    }
  }

  /** What the algorithms for joins have in common. Rows match if they pass keys and conditions. */
  sealed interface JoinOperator extends PhysicalOperator {
    JoinType type();

    /**
     * Returns the comparisons that {@link Comparison#isKey}, each with its left side on the left
     * input.
     */
    List<Comparison> keys();

    List<Scalar> conditions();

    @Override
    default List<Scalar> scalars() {
      return Lists.concatenate(keys(), type().scalarsWith(conditions()));
    }
  }

  /**
   * Builds a hash table of the right input and probes it with the left. It has one or more keys, or
   * else a test that equates something on the left, on its left side, with something on the right.
   *
   * @param isPartitioned whether to join one partition of the keys at a time, if the table does
   *     turn out too large for the cache
   */
  record HashJoin(
      JoinType type, List<Comparison> keys, List<Scalar> conditions, boolean isPartitioned)
      implements JoinOperator {
    public HashJoin {
      keys = List.copyOf(keys);
      conditions = List.copyOf(conditions);
    }

    public HashJoin(JoinType type, List<Comparison> keys, List<Scalar> conditions) {
      this(type, keys, conditions, false);
    }

    public HashJoin partitioned() {
      return new HashJoin(type, keys, conditions, true);
    }
  }

  /**
   * Merges two inputs that ascend on their sides of one or more equalities of columns, NULLs last.
   * The output of an inner join ascends on them too.
   */
  record MergeJoin(JoinType type, List<Comparison> keys, List<Scalar> conditions)
      implements JoinOperator {
    public MergeJoin {
      keys = List.copyOf(keys);
      conditions = List.copyOf(conditions);
    }
  }

  /**
   * Looks each left row up in an index of the table that the right input scans, and tests the
   * scan's conditions on what it finds. The keys are on the leading columns of the index, in order.
   * It keeps no track of right rows, so it is no right or full join.
   */
  record IndexJoin(JoinType type, List<Comparison> keys, List<Scalar> conditions)
      implements JoinOperator {
    public IndexJoin {
      keys = List.copyOf(keys);
      conditions = List.copyOf(conditions);
    }
  }

  /**
   * Joins any number of inputs one variable at a time, in time bounded by the largest result that
   * inputs of their sizes could have.
   *
   * @param variables each has columns of different inputs, which are all equal and not NULL
   * @param count if given, a row may stand for several that agree in the columns that are passed
   *     on, and this column says for how many
   * @param weights columns that say the same of an input's rows, where there is a count
   */
  record MultiwayJoin(List<List<Column>> variables, @Nullable Column count, List<Column> weights)
      implements PhysicalOperator {
    public MultiwayJoin {
      variables = Lists.copyOfEach(variables);
      weights = List.copyOf(weights);
    }

    @Override
    public List<Scalar> scalars() {
      return Lists.concatenate(variables.stream().flatMap(List::stream).toList(), weights);
    }
  }

  /**
   * Joins by hashing, and aggregates the matches of each right row as a group. No two right rows
   * agree in the keys, which are all columns of the right input.
   */
  record GroupJoin(HashJoin join, List<Column> keys, List<AggregateCall> calls)
      implements PhysicalOperator {
    public GroupJoin {
      keys = List.copyOf(keys);
      calls = List.copyOf(calls);
    }

    @Override
    public List<Scalar> scalars() {
      return Lists.concatenate(join.scalars(), new HashAggregate(keys, calls).scalars());
    }
  }

  /** Keeps the right input in memory and tests each left row against all of it. */
  record NestedLoopJoin(JoinType type, List<Scalar> conditions) implements JoinOperator {
    public NestedLoopJoin {
      conditions = List.copyOf(conditions);
    }

    @Override
    public List<Comparison> keys() {
      return List.of();
    }
  }

  /**
   * What the algorithms for aggregates have in common. With no keys they give one row, even for no
   * input.
   */
  sealed interface AggregateOperator extends PhysicalOperator {
    List<Column> keys();

    List<AggregateCall> calls();

    @Override
    default List<Scalar> scalars() {
      return Lists.concatenate(keys(), AggregateCall.argumentsOf(calls()));
    }
  }

  /** Groups rows in a hash table. */
  record HashAggregate(List<Column> keys, List<AggregateCall> calls) implements AggregateOperator {
    public HashAggregate {
      keys = List.copyOf(keys);
      calls = List.copyOf(calls);
    }
  }

  /** Groups an input in which equal keys are adjacent, and keeps the order of the groups. */
  record StreamAggregate(List<Column> keys, List<AggregateCall> calls)
      implements AggregateOperator {
    public StreamAggregate {
      keys = List.copyOf(keys);
      calls = List.copyOf(calls);
    }
  }

  /**
   * One of the two stages of an aggregate in a cluster. The first groups the rows of each node, and
   * leaves a state in the column of each call. The final one merges the states of each group.
   */
  record AggregateStage(List<Column> keys, List<AggregateCall> calls, boolean isFinal)
      implements AggregateOperator {
    public AggregateStage {
      keys = List.copyOf(keys);
      calls = List.copyOf(calls);
    }

    @Override
    public List<Scalar> scalars() {
      return isFinal
          ? Lists.concatenate(keys, Lists.map(calls, AggregateCall::column))
          : AggregateOperator.super.scalars();
    }
  }

  /**
   * Moves rows between the nodes of a cluster: gathers, broadcasts or redistributes them.
   *
   * @param merged the order of each node's rows, which a gather keeps by merging them
   */
  record Exchange(Distribution to, Ordering merged) implements PhysicalOperator {
    /** Returns the expressions that it hashes, if any. */
    public List<Scalar> key() {
      return to instanceof Distribution.Hashed hashed
          ? Lists.map(hashed.key(), List::getFirst)
          : List.of();
    }

    @Override
    public List<Scalar> scalars() {
      return Lists.concatenate(key(), merged.columns());
    }
  }

  /** Puts all rows in order. */
  record Sort(Ordering ordering) implements PhysicalOperator {
    @Override
    public List<Scalar> scalars() {
      return List.copyOf(ordering.columns());
    }
  }

  /** Gives what a sort and a slice would, while keeping only the leading rows in memory. */
  record TopN(Ordering ordering, long offset, long count) implements PhysicalOperator {
    @Override
    public List<Scalar> scalars() {
      return List.copyOf(ordering.columns());
    }
  }

  /** Skips {@code offset} rows and keeps the next {@code count}, in their order. */
  record Slice(long offset, long count) implements PhysicalOperator {
    @Override
    public List<Scalar> scalars() {
      return List.of();
    }
  }

  /**
   * Adds window functions to an input in which the rows of each partition are adjacent and in the
   * given order. It keeps the order of the rows.
   */
  record SlideWindow(List<Column> partition, Ordering ordering, List<WindowCall> calls)
      implements PhysicalOperator {
    public SlideWindow {
      partition = List.copyOf(partition);
      calls = List.copyOf(calls);
    }

    @Override
    public List<Scalar> scalars() {
      return WindowCall.scalarsOf(partition, ordering, calls);
    }
  }

  /** Repeats each input row for each number of its series. */
  record GenerateSeries(Column column, Scalar start, Scalar stop, Scalar step)
      implements PhysicalOperator {
    @Override
    public List<Scalar> scalars() {
      return List.of(start, stop, step);
    }
  }

  /**
   * Gives the rows of all its inputs, with each one's fields as its own. A column may be a field
   * both of the operator and of an input.
   */
  record Append(List<Column> fields, List<List<Column>> inputFields) implements PhysicalOperator {
    public Append {
      fields = List.copyOf(fields);
      inputFields = Lists.copyOfEach(inputFields);
    }

    @Override
    public List<Scalar> scalars() {
      return inputFields.stream().<Scalar>flatMap(List::stream).toList();
    }
  }

  /**
   * Fills a buffer with fields of its first input, and then gives the rows of its second, in their
   * order.
   */
  record Materialize(Buffer buffer, List<Column> inputFields) implements PhysicalOperator {
    public Materialize {
      inputFields = List.copyOf(inputFields);
    }

    @Override
    public List<Scalar> scalars() {
      return List.copyOf(inputFields);
    }
  }

  /**
   * Runs its first input once and its second until that gives no row, as {@link Recursion} says.
   */
  record Iterate(
      Buffer buffer,
      List<Column> fields,
      List<Column> anchorFields,
      List<Column> stepFields,
      boolean distinct)
      implements PhysicalOperator {
    public Iterate {
      fields = List.copyOf(fields);
      anchorFields = List.copyOf(anchorFields);
      stepFields = List.copyOf(stepFields);
    }

    @Override
    public List<Scalar> scalars() {
      return Lists.concatenate(anchorFields, stepFields);
    }
  }

  /**
   * A physical operator that a user's rule makes, and the user's engine runs.
   *
   * @param arguments all that it reads of its inputs, or of the columns that it makes
   * @param added the columns that it makes
   * @param delivered the order of its rows
   */
  record CustomOperator(
      Algorithm algorithm, List<Scalar> arguments, List<Column> added, Ordering delivered)
      implements PhysicalOperator {
    /** An immutable value, such as a record, that holds no column. */
    public interface Algorithm {
      /** Returns what plans call it. */
      default String name() {
        return getClass().getSimpleName();
      }

      /** Prices it without its inputs, for the default cost model: in about nanoseconds. */
      double cost(double inputRows, double rows);
    }

    public CustomOperator {
      arguments = List.copyOf(arguments);
      added = List.copyOf(added);
    }

    /** Makes an operator whose rows are in no order. */
    public CustomOperator(Algorithm algorithm, List<Scalar> arguments, List<Column> added) {
      this(algorithm, arguments, added, Ordering.ANY);
    }

    @Override
    public List<Scalar> scalars() {
      return arguments;
    }
  }
}
