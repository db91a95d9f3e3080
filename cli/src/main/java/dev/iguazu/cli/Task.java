package dev.iguazu.cli;

import dev.iguazu.engine.Response;
import dev.iguazu.engine.Session;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a batch does with each statement. */
sealed interface Task {
  Response take(Session session, SourceText statement, SearchOptions options);

  /** Plans with the options as a function restricts them. */
  record Planning(UnaryOperator<SearchOptions> restriction) implements Task {
    @Override
    public Response take(Session session, SourceText statement, SearchOptions options) {
      return session.prepare(statement, restriction.apply(options));
    }
  }

  /** Streams rows, unless they are held so that the query can be timed again. */
  record Running(boolean streams) implements Task {
    @Override
    public Response take(Session session, SourceText statement, SearchOptions options) {
      return streams ? session.stream(statement, options) : session.run(statement, options);
    }
  }

  /** Profiles each query, and may save the rows that it finds in a file. */
  record Analyzing(@Nullable Path savedRows) implements Task {
    @Override
    public Response take(Session session, SourceText statement, SearchOptions options) {
      // Filters between scans, and joins that are never made, would hide the rows that are to be
      // saved.
      return session.analyze(statement, savedRows == null ? options : options.withoutRefinements());
    }
  }
}
