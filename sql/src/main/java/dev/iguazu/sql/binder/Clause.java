package dev.iguazu.sql.binder;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.sql.syntax.Expression;
import org.jspecify.annotations.Nullable;

/**
 * The place of an expression, and who takes its aggregate, window and series calls if it may have
 * any.
 */
record Clause(
    String name,
    @Nullable Grouping grouping,
    @Nullable Windows windows,
    @Nullable SelectedSeries series) {
  static final Clause IN_AGGREGATE = plain("another aggregate");

  static Clause plain(String name) {
    return new Clause(name, null, null, null);
  }

  Grouping groupingFor(Expression.Call call) {
    if (grouping == null) {
      throw new SourceException(call.position(), "an aggregate is not allowed in " + name);
    }
    return grouping;
  }

  SelectedSeries seriesFor(Expression.Call call) {
    if (series == null) {
      throw new SourceException(call.position(), SeriesCall.NAME + " is not allowed in " + name);
    }
    return series;
  }

  Clause withoutSeries(String place) {
    return new Clause(place, grouping, windows, null);
  }

  Windows windowsFor(Expression.Call call) {
    if (windows == null) {
      throw new SourceException(call.position(), "a window function is not allowed in " + name);
    }
    return windows;
  }
}
