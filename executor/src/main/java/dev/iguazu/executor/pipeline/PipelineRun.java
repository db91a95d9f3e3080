package dev.iguazu.executor.pipeline;

import dev.iguazu.algebra.Lists;
import dev.iguazu.executor.expression.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Runs a pipeline: one job for all feeds up to a late one, and one for each part of that. */
final class PipelineRun<S extends Sink> {
  /** A small source is cut finer, since a join may make much work of each row. */
  private static final int MORSELS_PER_THREAD = 8;

  private static final int MIN_MORSEL_ROWS = 256;

  /** Where a single row may be much work, morsels are this many times as small. */
  private static final int FINER = 32;

  private final boolean isCutFinely;
  private final Workers workers;
  private final Function<Batch, S> newSink;
  private final Map<Thread, Lane> lanes = new ConcurrentHashMap<>();
  private final List<S> sinks = Collections.synchronizedList(new ArrayList<>());
  private int morselsSoFar;
  private boolean isCancelled;

  PipelineRun(Workers workers, Function<Batch, S> newSink, boolean isCutFinely) {
    this.isCutFinely = isCutFinely;
    this.workers = workers;
    this.newSink = newSink;
  }

  List<S> run(List<Feed> feeds) {
    List<Feed.Ready> waiting = new ArrayList<>();
    for (Feed feed : feeds) {
      switch (feed) {
        case Feed.Ready ready -> waiting.add(ready);
        case Feed.Late late -> {
          runTogether(List.copyOf(waiting));
          waiting.clear();
          runParts(late);
        }
      }
    }
    runTogether(waiting);
    return sinks;
  }

  private void runParts(Feed.Late late) {
    while (!isCancelled) {
      Feed.Ready part = late.next();
      if (part == null) {
        return;
      }
      runTogether(List.of(part));
    }
  }

  private void runTogether(List<Feed.Ready> feeds) {
    long rows = 0;
    for (Feed.Ready feed : feeds) {
      rows += feed.rowCount();
    }
    if (rows == 0 || isCancelled) {
      return;
    }
    int morselRows = morselRowsFor(rows);
    int[] firstTasks = new int[feeds.size() + 1];
    for (int i = 0; i < feeds.size(); i++) {
      firstTasks[i + 1] = firstTasks[i] + Math.ceilDiv(feeds.get(i).rowCount(), morselRows);
    }
    Job job = new Job(firstTasks[feeds.size()]);
    int firstMorsel = morselsSoFar;
    workers.run(
        job,
        rows,
        () ->
            new IntConsumer() {
              private final Lane lane =
                  lanes.computeIfAbsent(Thread.currentThread(), _ -> new Lane());
              private int feed;

              @Override
              public void accept(int task) {
                while (task >= firstTasks[feed + 1]) {
                  feed++;
                }
                int skipped = (task - firstTasks[feed]) * morselRows;
                lane.push(feeds.get(feed), skipped, morselRows, new Morsel(job, firstMorsel, task));
              }
            });
    morselsSoFar += firstTasks[feeds.size()];
    isCancelled = job.isCancelled();
  }

  private int morselRowsFor(long rows) {
    long share = Long.highestOneBit(rows / MORSELS_PER_THREAD / workers.threads());
    return Math.clamp(
        isCutFinely ? share / FINER : Math.max(share, MIN_MORSEL_ROWS),
        1,
        workers.granularity().morselRows());
  }

  /** One thread's stages and sink. Its feeds share those after the junction where they meet. */
  private final class Lane {
    private final Map<Segment, Junction> junctions = new HashMap<>();
    private final Map<Segment, List<Stage>> shared = new HashMap<>();
    private Feed.@Nullable Ready chainFeed;
    private @Nullable Chain chain;
    private @Nullable S sink;

    void push(Feed.Ready feed, int skipped, int maxRows, Morsel morsel) {
      if (chain == null || chainFeed == null || !Lists.same(feed, chainFeed)) {
        chain = chainFrom(feed);
        chainFeed = feed;
      }
      if (sink == null) {
        sink = newSink.apply(chain.output());
        sinks.add(sink);
      }
      int from = feed.source().start() + skipped;
      chain.push(from, from + Math.min(maxRows, feed.source().end() - from), morsel, sink);
    }

    private Chain chainFrom(Feed.Ready feed) {
      Batch scanned = Batch.over(feed.source().columns());
      List<Stage> stages = copy(feed.segment(), scanned);
      for (Segment segment = feed.segment().next; segment != null; segment = segment.next) {
        stages.addAll(shared.computeIfAbsent(segment, it -> copy(it, junctionAt(it).batch())));
      }
      return new Chain(scanned, feed.source().cursors().get(), stages, workers);
    }

    private List<Stage> copy(Segment segment, Batch input) {
      List<Stage> stages = new ArrayList<>();
      Batch batch = input;
      for (Function<Batch, Stage> newStage : segment.stages) {
        stages.add(newStage.apply(batch));
        batch = stages.getLast().output();
      }
      if (segment.next != null) {
        stages.add(junctionAt(segment.next).inlet(segment.handed, batch));
      }
      return stages;
    }

    private Junction junctionAt(Segment segment) {
      return junctions.computeIfAbsent(segment, it -> new Junction(it.fields));
    }
  }
}
