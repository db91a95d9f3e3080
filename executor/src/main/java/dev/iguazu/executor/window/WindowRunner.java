package dev.iguazu.executor.window;

import dev.iguazu.algebra.physical.PhysicalOperator.SlideWindow;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Frame;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.executor.aggregate.FrameAggregation;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.pipeline.Allowance;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.Vector;
import java.util.List;
import java.util.stream.IntStream;

/** Adds window functions to held rows. Each task takes whole partitions, about a morsel of them. */
public final class WindowRunner {
  private WindowRunner() {}

  /** Returns the rows with a column for each call. */
  public static Rows run(Rows input, SlideWindow window, Workers workers) {
    List<Column> added = window.calls().stream().map(WindowCall::column).toList();
    workers.allowance().hold((long) input.size() * added.size() * Long.BYTES);
    int[] cuts = cuts(input, window.partition(), workers.granularity().morselRows());
    List<Rows> parts =
        workers.map(
            cuts.length - 1,
            input.size(),
            task -> {
              Batch batch = Batch.over(input.byColumn());
              batch.scan(cuts[task], cuts[task + 1] - cuts[task]);
              WindowRows rows = WindowRows.of(batch, window.partition(), window.ordering());
              Vector[] results =
                  window.calls().stream()
                      .map(call -> compute(call, rows, workers.allowance()))
                      .toArray(Vector[]::new);
              return new Rows(added, results, rows.size());
            });
    return input.beside(added, Rows.concatenate(added, parts, workers).vectors(added));
  }

  private static int[] cuts(Rows input, List<Column> partition, int morselRows) {
    Vector[] keys = input.vectors(partition);
    IntStream.Builder cuts = IntStream.builder().add(0);
    for (int row = 0; row < input.size(); ) {
      row += Math.min(morselRows, input.size() - row);
      while (row < input.size() && !WindowRows.changesAt(keys, row)) {
        row++;
      }
      cuts.add(row);
    }
    return cuts.build().toArray();
  }

  private static Vector compute(WindowCall call, WindowRows rows, Allowance allowance) {
    allowance.checkNotCancelled();
    Frame frame = call.frame();
    return switch (call.function()) {
      case WindowCall.Positional function -> new PositionalFunctions(rows, call).compute(function);
      case AggregateCall.Kind kind ->
          FrameAggregation.run(
              new AggregateCall(
                  call.column(), kind, call.arguments(), call.distinct(), Ordering.ANY),
              rows.batch(),
              Frames.of(rows, frame),
              frame.start().side() == Frame.Side.UNBOUNDED_PRECEDING
                  && frame.exclusion() == Frame.Exclusion.NO_OTHERS,
              allowance);
    };
  }
}
