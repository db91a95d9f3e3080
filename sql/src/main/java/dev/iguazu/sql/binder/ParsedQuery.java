package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.hint.Hint;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.parser.Parser;
import dev.iguazu.sql.syntax.QuerySyntax;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A query that has been read, and can be bound any number of times. Immutable. */
public final class ParsedQuery {
  /**
   * The query in one schema.
   *
   * @param parameters the type of each parameter that was left open
   */
  public record Bound(Query query, Footprint footprint, List<DataType> parameters) {}

  private final Position start;
  private final QuerySyntax syntax;
  private final List<Hint> hints;
  private final int parameterCount;

  public ParsedQuery(String text, Position start) {
    this.start = start;
    if (!(Parser.withinStack(start, () -> Parser.parse(text, start))
        instanceof QuerySyntax query)) {
      throw new SourceException(
          start, "only a query has a plan; a definition belongs in the catalog");
    }
    this.syntax = query;
    this.hints = Parser.hints(text, start);
    this.parameterCount = Parser.parameterCount(text, start);
  }

  public int parameterCount() {
    return parameterCount;
  }

  /** Takes a value for each parameter, or null to leave them all open. */
  public Bound bind(Schema schema, @Nullable List<Literal> values, Target target) {
    if (values != null && values.size() != parameterCount) {
      throw new SourceException(
          start,
          "the number of values is %d, and that of parameters %d"
              .formatted(values.size(), parameterCount));
    }
    return Parser.withinStack(
        start,
        () -> {
          Footprint footprint = new Footprint();
          Function<Parameters, Query> binder =
              parameters ->
                  QueryBinder.bind(syntax, new Binding(schema, footprint, parameters, target))
                      .withHints(hints);
          if (values != null || parameterCount == 0) {
            Parameters given = values == null ? Parameters.REFUSED : Parameters.of(values);
            return new Bound(binder.apply(given), footprint, List.of());
          }
          // Each use of a parameter suggests a type, and then all must have the same one.
          Map<Integer, DataType> types =
              Parameters.typesIn(binder.apply(Parameters.open(Map.of())), start);
          return new Bound(
              binder.apply(Parameters.open(types)),
              footprint,
              IntStream.rangeClosed(1, parameterCount)
                  .mapToObj(number -> types.getOrDefault(number, DataType.TEXT))
                  .toList());
        });
  }
}
