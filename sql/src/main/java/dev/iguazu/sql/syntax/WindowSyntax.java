package dev.iguazu.sql.syntax;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.scalar.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What follows OVER.
 *
 * @param base the named window that it adds to
 */
public record WindowSyntax(
    @Nullable Name base,
    List<Expression> partition,
    List<QuerySyntax.Order> order,
    @Nullable Extent frame) {
  /** A frame as written. */
  public record Extent(
      Frame.Unit unit, Bound start, Bound end, Frame.Exclusion exclusion, Position position) {}

  /** One end of a frame. Only PRECEDING and FOLLOWING have an offset. */
  public record Bound(Frame.Side side, @Nullable Expression offset) {}
}
