package dev.iguazu.executor.pipeline;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows that enter a pipeline at the start of a segment. */
sealed interface Feed {
  /** Rows that exist before the pipeline runs. */
  record Ready(Source source, Segment segment) implements Feed {
    Ready between(int start, int end) {
      return new Ready(new Source(source.columns(), start, end, source.cursors()), segment);
    }

    int rowCount() {
      return source.end() - source.start();
    }
  }

  /** Rows that are asked for, until they are null, each time that all before have passed. */
  record Late(Supplier<@Nullable Rows> parts, Segment segment) implements Feed {
    @Nullable Ready next() {
      Rows rows = parts.get();
      return rows == null
          ? null
          : new Ready(Source.of(rows), new Segment(List.of()).leadInto(segment, segment.fields));
    }
  }
}
