package dev.iguazu.planner;

import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.binder.ParsedQuery;
import dev.iguazu.sql.binder.Scalars;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL with parameters, {@code ?} or {@code $1}, which has been parsed once. Immutable. */
public final class PreparedQuery {
  private final SourceText sql;
  private final ParsedQuery parsed;

  private PreparedQuery(SourceText sql) {
    this.sql = sql;
    this.parsed = new ParsedQuery(sql.text(), sql.start());
  }

  public static PreparedQuery of(String sql) {
    return of(SourceText.of("query", sql));
  }

  public static PreparedQuery of(SourceText sql) {
    return new PreparedQuery(sql);
  }

  public int parameterCount() {
    return parsed.parameterCount();
  }

  /**
   * Asks for one plan that serves all values. It holds {@link dev.iguazu.algebra.scalar.Parameter}s
   * in their place.
   */
  public Request generic() {
    return new Request(new Request.Text(sql, parsed, null), null, null);
  }

  /**
   * Asks for the best plan for some values, as if they were written in the text. Each is null, a
   * number, a {@code String}, {@code Boolean}, {@code LocalDate}, {@code LocalDateTime} or {@link
   * dev.iguazu.algebra.type.Interval}.
   */
  public Request with(@Nullable Object @Nullable ... values) {
    // Java passes a lone null as the array itself.
    List<Literal> literals =
        Arrays.stream(values == null ? new Object[1] : values).map(Scalars::literal).toList();
    return new Request(new Request.Text(sql, parsed, literals), null, null);
  }
}
