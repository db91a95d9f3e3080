package dev.iguazu.sql.binder;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.function.Interpreter;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Frame;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.syntax.QuerySyntax;
import dev.iguazu.sql.syntax.WindowSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Binds the order and the frame of one window, which depend on each other in a RANGE. */
final class Frames {
  private final ExpressionBinder binder;
  private final List<Scalar> keys = new ArrayList<>();
  private final Frame frame;

  Frames(ExpressionBinder binder, WindowSyntax window) {
    this.binder = binder;
    window.order().forEach(key -> keys.add(binder.bind(key.key())));
    WindowSyntax.Extent extent = window.frame();
    this.frame = extent == null ? Frame.DEFAULT : bind(extent, window.order());
  }

  List<Scalar> keys() {
    return keys;
  }

  Frame frame() {
    return frame;
  }

  private Frame bind(WindowSyntax.Extent extent, List<QuerySyntax.Order> order) {
    Frame.Side start = extent.start().side();
    Frame.Side end = extent.end().side();
    if (start == Frame.Side.UNBOUNDED_FOLLOWING
        || end == Frame.Side.UNBOUNDED_PRECEDING
        || start.compareTo(end) > 0) {
      throw new SourceException(extent.position(), "a frame cannot end before it starts");
    }
    if (extent.unit() == Frame.Unit.GROUPS && order.isEmpty()) {
      throw new SourceException(extent.position(), "a frame in GROUPS needs ORDER BY");
    }
    List<WindowSyntax.Bound> bounds =
        Stream.of(extent.start(), extent.end()).filter(bound -> bound.offset() != null).toList();
    List<Scalar> values =
        extent.unit() == Frame.Unit.RANGE && !bounds.isEmpty()
            ? limits(bounds, order, extent.position())
            : Lists.map(bounds, bound -> offset(bound).requireCount("a frame"));
    return new Frame(
        extent.unit(),
        new Frame.Bound(start, extent.start().offset() == null ? null : values.getFirst()),
        new Frame.Bound(end, extent.end().offset() == null ? null : values.getLast()),
        extent.exclusion());
  }

  /** Moves the sort key by each offset, and converts the key too if it must be to compare. */
  private List<Scalar> limits(
      List<WindowSyntax.Bound> bounds, List<QuerySyntax.Order> order, Position position) {
    if (order.size() != 1) {
      throw new SourceException(
          position, "a RANGE with an offset needs exactly one key in ORDER BY");
    }
    Operand key = new Operand(keys.getFirst(), false, position);
    // The limit may lie beyond the key's own type.
    Operand wide =
        key.type().kind().isInteger() ? new Operand(key.as(DataType.BIGINT), false, position) : key;
    List<Operand> all = new ArrayList<>(List.of(key));
    for (WindowSyntax.Bound bound : bounds) {
      boolean subtracts = (bound.side() == Frame.Side.PRECEDING) != order.getFirst().descending();
      Operand offset = offset(bound);
      Object value = offset.isConstant() ? Interpreter.evaluate(offset.scalar()) : null;
      if (value == null || Values.format(value).startsWith("-")) {
        throw new SourceException(
            offset.position(),
            "the offset of a RANGE must be a constant that is not NULL or negative");
      }
      Arithmetic.Operator operator =
          subtracts ? Arithmetic.Operator.SUBTRACT : Arithmetic.Operator.ADD;
      all.add(new Operand(Calculations.of(operator, wide, offset, position), false, position));
    }
    List<Scalar> comparable = Coercion.comparable(all);
    keys.set(0, comparable.getFirst());
    return comparable.subList(1, comparable.size());
  }

  private Operand offset(WindowSyntax.Bound bound) {
    Operand offset = binder.operand(requireNonNull(bound.offset()));
    if (!Trees.subqueriesOf(List.of(offset.scalar())).isEmpty()) {
      throw new SourceException(
          offset.position(), "a subquery as a frame's offset is not supported");
    }
    return offset;
  }
}
