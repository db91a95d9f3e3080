package dev.iguazu.executor;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.logical.Buffer;
import dev.iguazu.algebra.physical.PhysicalOperator.Append;
import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import dev.iguazu.algebra.physical.PhysicalOperator.GenerateSeries;
import dev.iguazu.algebra.physical.PhysicalOperator.HashAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.Iterate;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.ListRows;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import dev.iguazu.algebra.physical.PhysicalOperator.ReadBuffer;
import dev.iguazu.algebra.physical.PhysicalOperator.Select;
import dev.iguazu.algebra.physical.PhysicalOperator.Slice;
import dev.iguazu.algebra.physical.PhysicalOperator.SlideWindow;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PhysicalOperator.StreamAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PhysicalOperator.TopN;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.aggregate.HashAggregation;
import dev.iguazu.executor.aggregate.StreamAggregation;
import dev.iguazu.executor.join.JoinRunner;
import dev.iguazu.executor.pipeline.Collector;
import dev.iguazu.executor.pipeline.ComputeStage;
import dev.iguazu.executor.pipeline.FilterStage;
import dev.iguazu.executor.pipeline.NumberSeries;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Source;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.sort.LeadingRows;
import dev.iguazu.executor.sort.SampleSort;
import dev.iguazu.executor.storage.StoredTable;
import dev.iguazu.executor.vector.Vector;
import dev.iguazu.executor.window.WindowRunner;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a plan into pipelines, from the leaves up. A streaming operator extends its input's
 * pipeline. One that needs all of an input runs that input's pipeline there and then.
 */
final class PlanRunner {
  private final Function<String, StoredTable> tables;
  private final Workers workers;
  private final @Nullable Profiler profiler;

  /** The buffers that the node at hand may read. */
  private Map<Buffer, Supplier<Rows>> buffers;

  /** What is still to do, the next on top. */
  private final Deque<Runnable> agenda = new ArrayDeque<>();

  /** The pipelines of the nodes whose parents are still to come, the rightmost on top. */
  private final Deque<Pipeline> inputs = new ArrayDeque<>();

  PlanRunner(Function<String, StoredTable> tables, Workers workers, @Nullable Profiler profiler) {
    this(tables, workers, profiler, Map.of());
  }

  private PlanRunner(
      Function<String, StoredTable> tables,
      Workers workers,
      @Nullable Profiler profiler,
      Map<Buffer, Supplier<Rows>> buffers) {
    this.profiler = profiler;
    this.tables = tables;
    this.workers = workers;
    this.buffers = buffers;
  }

  /** Runs all but a plan's last pipeline, and returns that. Only the step of a recursion nests. */
  Pipeline pipelineOf(PlanNode root) {
    schedule(root);
    while (!agenda.isEmpty()) {
      agenda.pop().run();
    }
    return inputs.pop();
  }

  private void schedule(PlanNode node) {
    agenda.push(() -> scheduleAfterInputs(node));
  }

  private void scheduleAfterInputs(PlanNode node) {
    agenda.push(() ->
        inputs.push(
            profiler == null
                ? applyOrDefer(node)
                : profiler.watch(node, () -> applyOrDefer(node))));
    switch (node.operator()) {
      case Materialize materialize -> {
        Map<Buffer, Supplier<Rows>> outer = buffers;
        agenda.push(() -> buffers = outer);
        schedule(node.right());
        agenda.push(() -> {
          buffers = with(outer, materialize.buffer(), fill(materialize));
        });
        schedule(node.input());
      }
      case Iterate _ -> schedule(node.input());
      default -> node.inputs().reversed().forEach(this::schedule);
    }
  }

  private static Map<Buffer, Supplier<Rows>> with(
      Map<Buffer, Supplier<Rows>> outer, Buffer buffer, Supplier<Rows> rows) {
    Map<Buffer, Supplier<Rows>> inner = new HashMap<>(outer);
    inner.put(buffer, rows);
    return inner;
  }

  private Supplier<Rows> fill(Materialize materialize) {
    try {
      Rows rows = Collector.collect(inputs.pop(), materialize.inputFields(), workers);
      return () -> rows;
    } catch (EvaluationException failure) {
      return () -> {
        throw failure;
      };
    }
  }

  /** A value that cannot be computed fails the query only if an operator above wants the rows. */
  private Pipeline applyOrDefer(PlanNode node) {
    try {
      return apply(node);
    } catch (EvaluationException failure) {
      return Pipeline.onDemand(
          List.copyOf(node.columns()),
          () -> {
            throw failure;
          });
    }
  }

  /** Takes the pipelines of all the node's inputs before it runs any. */
  private Pipeline apply(PlanNode node) {
    return switch (node.operator()) {
      case TableScan scan -> {
        Pipeline source =
            new Pipeline(TableSource.of(tables.apply(scan.table().name()), scan, neededBy(node)));
        yield filter(
            profiler == null ? source : profiler.watchSource(node, source), scan.conditions());
      }
      case ListRows list -> over(rowsOf(list));
      case ReadBuffer read ->
          over(requireNonNull(buffers.get(read.buffer())).get().renamed(read.fields()));
      case Select select -> filter(inputs.pop(), select.conditions());
      case Compute compute -> compute(compute, node.columns());
      case JoinOperator join -> JoinRunner.run(join, node, inputs.pop(), inputs.pop(), workers);
      case HashAggregate aggregate ->
          over(HashAggregation.run(inputs.pop(), aggregate.keys(), aggregate.calls(), workers));
      case StreamAggregate aggregate ->
          over(StreamAggregation.run(inputs.pop(), aggregate.keys(), aggregate.calls(), workers));
      case Sort sort -> {
        Rows rows = Collector.collect(inputs.pop(), keptBy(node), workers);
        yield over(SampleSort.sort(rows, sort.ordering(), workers));
      }
      case TopN top ->
          slice(
              top.offset(),
              top.count(),
              (input, limit) ->
                  LeadingRows.find(input, keptBy(node), top.ordering(), limit, workers));
      case Slice slice ->
          slice(
              slice.offset(),
              slice.count(),
              (input, limit) -> Collector.collectLeading(input, keptBy(node), limit, workers));
      case SlideWindow window -> {
        List<Column> kept = List.copyOf(neededBy(node).intersection(node.input().columns()));
        Rows rows = Collector.collect(inputs.pop(), kept, workers);
        yield over(WindowRunner.run(rows, kept, window, workers));
      }
      case GenerateSeries series -> {
        List<Column> kept = List.copyOf(node.columns().intersection(node.input().columns()));
        yield NumberSeries.over(inputs.pop(), kept, series, workers);
      }
      case Append append -> append(append, node.columns());
      case Materialize _ -> inputs.pop();
      case Iterate iterate -> iterate(iterate, node.right());
    };
  }

  private static Pipeline filter(Pipeline input, List<Scalar> conditions) {
    return conditions.isEmpty() ? input : input.then(batch -> new FilterStage(conditions, batch));
  }

  private Pipeline compute(Compute compute, ColumnSet wanted) {
    List<Assignment> assignments =
        compute.assignments().stream().filter(each -> wanted.contains(each.column())).toList();
    return inputs.pop().then(batch -> new ComputeStage(assignments, batch));
  }

  private static Rows rowsOf(ListRows list) {
    Vector[] vectors = new Vector[list.fields().size()];
    Arrays.setAll(
        vectors,
        i ->
            Vector.of(
                list.fields().get(i).type(), list.rows().stream().map(row -> row.get(i)).toList()));
    return new Rows(list.fields(), vectors, list.rows().size());
  }

  private Pipeline append(Append append, ColumnSet wanted) {
    List<Column> fields = append.fields();
    List<Integer> kept =
        IntStream.range(0, fields.size())
            .filter(i -> wanted.contains(fields.get(i)))
            .boxed()
            .toList();
    Deque<Pipeline> parts = new ArrayDeque<>();
    append.inputFields().forEach(_ -> parts.push(inputs.pop()));
    Pipeline all = Pipeline.empty(kept.stream().map(fields::get).toList());
    for (List<Column> inputFields : append.inputFields()) {
      all.add(parts.pop(), kept.stream().map(inputFields::get).toList());
    }
    return all;
  }

  private Pipeline iterate(Iterate iterate, PlanNode step) {
    Map<Buffer, Supplier<Rows>> outer = buffers;
    Rounds rounds =
        new Rounds(
            iterate,
            inputs.pop(),
            rows ->
                new PlanRunner(tables, workers, profiler, with(outer, iterate.buffer(), () -> rows))
                    .pipelineOf(step),
            workers);
    return Pipeline.onDemand(iterate.fields(), rounds::next);
  }

  /** Takes a function that gives at least so many leading rows of an input. */
  private Pipeline slice(long offset, long count, BiFunction<Pipeline, Long, Rows> leadingRows) {
    Pipeline input = inputs.pop();
    if (count == 0) {
      return Pipeline.empty(List.of());
    }
    long limit = offset + Math.min(count, Long.MAX_VALUE - offset);
    return new Pipeline(Source.of(leadingRows.apply(input, limit), offset, count));
  }

  private static Pipeline over(Rows rows) {
    return new Pipeline(Source.of(rows));
  }

  private static List<Column> keptBy(PlanNode node) {
    return List.copyOf(neededBy(node));
  }

  /** Returns the columns that a node passes on or reads. */
  private static ColumnSet neededBy(PlanNode node) {
    return node.columns().union(ColumnSet.readBy(node.operator().scalars()));
  }
}
