package dev.iguazu.executor.pipeline;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.expression.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sources and the streaming operators after them, put together first and then run once. */
public final class Pipeline {
  private final List<Feed> feeds = new ArrayList<>();
  private final Segment last;
  private boolean isCutFinely;

  public Pipeline(Source source) {
    this(List.of());
    feeds.add(new Feed.Ready(source, last));
  }

  private Pipeline(List<Column> fields) {
    last = new Segment(fields);
  }

  /** Returns a pipeline that has no rows, until some are {@linkplain #add added}. */
  public static Pipeline empty(List<Column> fields) {
    return new Pipeline(fields);
  }

  /**
   * Returns a pipeline of rows that are made only when they are needed. The thread that runs it
   * asks for a part when all earlier rows have reached the sink, until it gets null.
   */
  public static Pipeline onDemand(List<Column> fields, Supplier<@Nullable Rows> parts) {
    Pipeline pipeline = new Pipeline(fields);
    pipeline.feeds.add(new Feed.Late(parts, pipeline.last));
    return pipeline;
  }

  /** Lets another pipeline's rows in after those so far, given its value for each field. */
  public Pipeline add(Pipeline input, List<? extends Scalar> values) {
    input.last.leadInto(last, values);
    feeds.addAll(input.feeds);
    isCutFinely |= input.isCutFinely;
    return this;
  }

  /** Adds an operator, given how to make a thread's copy of it for an input. */
  public Pipeline then(Function<Batch, Stage> stage) {
    last.stages.add(stage);
    return this;
  }

  public Pipeline filter(List<Scalar> conditions) {
    return conditions.isEmpty() ? this : then(batch -> new FilterStage(conditions, batch));
  }

  /**
   * Says that single rows of its sources may be much work, so that threads should take few at once.
   */
  public Pipeline cutFinely() {
    isCutFinely = true;
    return this;
  }

  /**
   * Gives pipelines to run one after another in its place, each of at most so many rows of a
   * source, and then null.
   */
  public Supplier<@Nullable Pipeline> slices(int mostRows) {
    Slices slices = new Slices(feeds, mostRows);
    return () -> {
      Feed.Ready feed = slices.next();
      if (feed == null) {
        return null;
      }
      Pipeline slice = new Pipeline(last.fields);
      slice.feeds.add(feed);
      slice.isCutFinely = isCutFinely;
      return slice;
    };
  }

  /** Runs to the end, and returns the sink of each thread that took part. */
  public <S extends Sink> List<S> run(Workers workers, Function<Batch, S> newSink) {
    return new PipelineRun<>(workers, newSink, isCutFinely).run(feeds);
  }
}
