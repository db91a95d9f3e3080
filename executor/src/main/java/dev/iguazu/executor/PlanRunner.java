package dev.iguazu.executor;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.logical.Buffer;
import dev.iguazu.algebra.physical.PhysicalOperator.AggregateStage;
import dev.iguazu.algebra.physical.PhysicalOperator.Append;
import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import dev.iguazu.algebra.physical.PhysicalOperator.CustomOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Exchange;
import dev.iguazu.algebra.physical.PhysicalOperator.GenerateSeries;
import dev.iguazu.algebra.physical.PhysicalOperator.GroupJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.HashAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.IndexJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.Iterate;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.ListRows;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import dev.iguazu.algebra.physical.PhysicalOperator.MultiwayJoin;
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
import dev.iguazu.executor.aggregate.HashAggregation;
import dev.iguazu.executor.aggregate.StreamAggregation;
import dev.iguazu.executor.multiway.MultiwayRunner;
import dev.iguazu.executor.pipeline.Collector;
import dev.iguazu.executor.pipeline.ComputeStage;
import dev.iguazu.executor.pipeline.NumberSeries;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Source;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.scan.Transfer;
import dev.iguazu.executor.sort.LeadingRows;
import dev.iguazu.executor.sort.SampleSort;
import dev.iguazu.executor.vector.Vector;
import dev.iguazu.executor.window.WindowRunner;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a plan into pipelines, from the leaves up. A streaming operator extends its input's
 * pipeline. One that needs all of an input runs that input's pipeline there and then.
 */
final class PlanRunner {
  private final Tables tables;
  private final Workers workers;
  private final @Nullable Profiler profiler;
  private final Transfer transfer;

  /** The buffers that the node at hand may read. */
  private Map<Buffer, Supplier<Rows>> buffers;

  /** What is still to do, the next on top. */
  private final Deque<Runnable> agenda = new ArrayDeque<>();

  /** The pipelines of the nodes whose parents are still to come, the latest on top. */
  private final Deque<Pipeline> inputs = new ArrayDeque<>();

  PlanRunner(
      PlanNode root,
      Tables tables,
      Workers workers,
      @Nullable Profiler profiler,
      Map<Buffer, Supplier<Rows>> buffers) {
    this.profiler = profiler;
    this.tables = tables;
    this.workers = workers;
    this.buffers = buffers;
    this.transfer = new Transfer(root, tables, workers, this::onBehalfOf);
    schedule(root);
  }

  /**
   * Runs all but the plan's last pipeline, and returns that. Only the step of a recursion nests.
   */
  Pipeline lastPipeline() {
    while (!agenda.isEmpty()) {
      agenda.pop().run();
    }
    return inputs.pop();
  }

  private void schedule(PlanNode node) {
    agenda.push(() -> scheduleAfterInputs(node));
  }

  private void scheduleAfterInputs(PlanNode node) {
    long heldBefore = workers.allowance().held();
    if (node.operator() instanceof JoinOperator || node.operator() instanceof GroupJoin) {
      scheduleJoin(node, heldBefore);
      return;
    }
    agenda.push(() -> finish(node, () -> apply(node, heldBefore)));
    switch (node.operator()) {
      case Materialize materialize -> {
        Map<Buffer, Supplier<Rows>> outer = buffers;
        agenda.push(() -> buffers = outer);
        schedule(node.right());
        agenda.push(() ->
            onBehalfOf(
                node,
                () -> buffers = with(outer, materialize.buffer(), fill(materialize, heldBefore))));
        schedule(node.input());
      }
      case Iterate _ -> schedule(node.input());
      default -> node.inputs().reversed().forEach(this::schedule);
    }
  }

  /** The right input comes first, as its keys may thin the left one out or make it needless. */
  private void scheduleJoin(PlanNode node, long heldBefore) {
    JoinStep join = new JoinStep(node, workers);
    agenda.push(() -> {
      onBehalfOf(
          node,
          () -> {
            if (node.operator() instanceof IndexJoin) {
              join.lookUpIn(transfer.open(node.right()));
            } else {
              join.build(inputs.pop(), transfer);
            }
            workers.allowance().holdOnly(heldBefore + join.heldBytes());
          });
      if (join.isEmpty()) {
        finish(node, () -> Pipeline.empty(List.of()));
      } else {
        agenda.push(() -> finish(node, () -> join.probeWith(inputs.pop())));
        schedule(node.input());
      }
    });
    if (!(node.operator() instanceof IndexJoin)) {
      schedule(node.right());
    }
  }

  /**
   * Makes a node's pipeline. A value that cannot be computed fails the query only if an operator
   * above wants the rows.
   */
  private void finish(PlanNode node, Supplier<Pipeline> operator) {
    onBehalfOf(
        node,
        () -> {
          try {
            inputs.push(operator.get());
          } catch (EvaluationException failure) {
            inputs.push(
                Pipeline.onDemand(
                    List.copyOf(node.columns()),
                    () -> {
                      throw failure;
                    }));
          }
        });
    if (profiler != null) {
      inputs.push(profiler.watch(node, inputs.pop(), transfer.hasReduced(node)));
    }
  }

  /** Does work for which a node is charged the time, and blamed for a want of memory. */
  private void onBehalfOf(PlanNode node, Runnable work) {
    MemoryFailure.blaming(
        () -> MemoryFailure.nameOf(node),
        workers,
        () -> {
          if (profiler == null) {
            work.run();
          } else {
            profiler.charge(node, work);
          }
          return true;
        });
  }

  private static Map<Buffer, Supplier<Rows>> with(
      Map<Buffer, Supplier<Rows>> outer, Buffer buffer, Supplier<Rows> rows) {
    Map<Buffer, Supplier<Rows>> inner = new HashMap<>(outer);
    inner.put(buffer, rows);
    return inner;
  }

  private Supplier<Rows> fill(Materialize materialize, long heldBefore) {
    try {
      Rows rows = Collector.collect(inputs.pop(), materialize.inputFields(), workers);
      workers.allowance().holdOnly(heldBefore + rows.bytes());
      return () -> rows;
    } catch (EvaluationException failure) {
      return () -> {
        throw failure;
      };
    }
  }

  /** Takes the pipelines of all the node's inputs before it runs any. */
  private Pipeline apply(PlanNode node, long heldBefore) {
    return switch (node.operator()) {
      case TableScan _ ->
          transfer
              .open(node)
              .pipeline(source -> profiler == null ? source : profiler.watchSource(node, source));
      case ListRows list -> new Pipeline(Source.of(rowsOf(list)));
      case ReadBuffer read ->
          new Pipeline(
              Source.of(requireNonNull(buffers.get(read.buffer())).get().renamed(read.fields())));
      case Select select -> inputs.pop().filter(select.conditions());
      case Compute compute -> compute(compute, node.columns());
      case MultiwayJoin join -> MultiwayRunner.over(join, node, takeInputs(node), workers);
      case HashAggregate aggregate ->
          over(
              HashAggregation.run(
                  inputs.pop(),
                  aggregate.keys(),
                  aggregate.calls(),
                  node.input().rows() / node.rows(),
                  workers),
              heldBefore);
      case StreamAggregate aggregate ->
          over(
              StreamAggregation.run(inputs.pop(), aggregate.keys(), aggregate.calls(), workers),
              heldBefore);
      case Sort sort -> {
        Rows rows = Collector.collect(inputs.pop(), keptBy(node), workers);
        yield over(SampleSort.sort(rows, sort.ordering(), workers), heldBefore);
      }
      case TopN top ->
          slice(
              top.offset(),
              top.count(),
              heldBefore,
              (input, limit) ->
                  LeadingRows.find(input, keptBy(node), top.ordering(), limit, workers));
      case Slice slice ->
          slice(
              slice.offset(),
              slice.count(),
              heldBefore,
              (input, limit) -> Collector.collectLeading(input, keptBy(node), limit, workers));
      case SlideWindow window -> {
        List<Column> kept = List.copyOf(neededBy(node).intersection(node.input().columns()));
        yield over(
            WindowRunner.run(Collector.collect(inputs.pop(), kept, workers), window, workers),
            heldBefore);
      }
      case GenerateSeries series -> {
        List<Column> kept = List.copyOf(node.columns().intersection(node.input().columns()));
        yield NumberSeries.over(inputs.pop(), kept, series, workers);
      }
      case Append append -> append(append, node);
      case Exchange _, AggregateStage _ ->
          throw new IguazuException("a plan for a cluster cannot be run here");
      case CustomOperator custom ->
          throw new IguazuException(
              "the executor cannot run the operator " + custom.algorithm().name());
      case Materialize _ -> inputs.pop();
      case Iterate iterate -> iterate(iterate, node);
      case JoinOperator _, GroupJoin _ ->
          throw new IllegalArgumentException("a join runs in two steps");
    };
  }

  /** Returns the pipelines of a node's inputs, from left to right. */
  private List<Pipeline> takeInputs(PlanNode node) {
    Deque<Pipeline> parts = new ArrayDeque<>();
    node.inputs().forEach(_ -> parts.push(inputs.pop()));
    return List.copyOf(parts);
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

  private Pipeline append(Append append, PlanNode node) {
    List<Column> fields = append.fields();
    List<Integer> kept =
        IntStream.range(0, fields.size())
            .filter(i -> node.columns().contains(fields.get(i)))
            .boxed()
            .toList();
    Iterator<Pipeline> parts = takeInputs(node).iterator();
    Pipeline all = Pipeline.empty(kept.stream().map(fields::get).toList());
    for (List<Column> inputFields : append.inputFields()) {
      all.add(parts.next(), kept.stream().map(inputFields::get).toList());
    }
    return all;
  }

  private Pipeline iterate(Iterate iterate, PlanNode node) {
    Map<Buffer, Supplier<Rows>> outer = buffers;
    Rounds rounds =
        new Rounds(
            iterate,
            inputs.pop(),
            rows ->
                new PlanRunner(
                        node.right(),
                        tables,
                        workers,
                        profiler,
                        with(outer, iterate.buffer(), () -> rows))
                    .lastPipeline(),
            workers);
    return Pipeline.onDemand(
        iterate.fields(),
        () ->
            MemoryFailure.<@Nullable Rows>blaming(
                () -> MemoryFailure.nameOf(node), workers, rounds::next));
  }

  /** Takes a function that gives at least so many leading rows of an input. */
  private Pipeline slice(
      long offset, long count, long heldBefore, BiFunction<Pipeline, Long, Rows> leadingRows) {
    Pipeline input = inputs.pop();
    if (count == 0) {
      return Pipeline.empty(List.of());
    }
    long limit = offset + Math.min(count, Long.MAX_VALUE - offset);
    Rows rows = leadingRows.apply(input, limit);
    workers.allowance().holdOnly(heldBefore + rows.bytes());
    return new Pipeline(Source.of(rows, offset, count));
  }

  /** Takes the rows of an operator that has let go of all else that it and its inputs held. */
  private Pipeline over(Rows rows, long heldBefore) {
    workers.allowance().holdOnly(heldBefore + rows.bytes());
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
