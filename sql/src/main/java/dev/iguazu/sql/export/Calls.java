package dev.iguazu.sql.export;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.physical.PhysicalOperator.SlideWindow;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Frame;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.Spelling;
import dev.iguazu.sql.SqlText;
import dev.iguazu.sql.syntax.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the calls of aggregates and of window functions over the rows of a block. */
final class Calls {
  private static final Set<WindowCall.Function> FRAMED_POSITIONAL =
      Set.of(
          WindowCall.Positional.FIRST_VALUE,
          WindowCall.Positional.LAST_VALUE,
          WindowCall.Positional.NTH_VALUE);

  private final Translation translation;
  private final Dialect dialect;
  private final Block block;

  Calls(Translation translation, Block block) {
    this.translation = translation;
    this.dialect = translation.dialect();
    this.block = block;
  }

  Scalar aggregate(AggregateCall call) {
    if (call.kind() == AggregateCall.Kind.ANY_VALUE) {
      Scalar argument = call.arguments().getFirst();
      return dialect.anyValue(translation.translate(block.resolve(argument)), argument.type());
    }
    // Under DISTINCT the order is that of the argument, which SQL wants to see repeated.
    String order =
        call.distinct() && !call.ordering().isAny()
            ? "ORDER BY "
                + translation.sortKey(
                    block.resolve(call.arguments().getFirst()), call.ordering().keys().getFirst())
            : orderBy(call.ordering());
    boolean ordersAfter = dialect.target == Target.SPARK && !order.isEmpty();
    return Spelling.of(
        opening(call.kind(), call.distinct(), call.arguments()),
        ordersAfter ? ") WITHIN GROUP (" + order + ")" : order.isEmpty() ? ")" : " " + order + ")");
  }

  private Scalar opening(WindowCall.Function function, boolean distinct, List<Scalar> given) {
    List<Scalar> arguments = Lists.map(given, block::resolve);
    if (function == AggregateCall.Kind.STRING_AGG
        && dialect.target != Target.POSTGRES
        && !(arguments.getLast() instanceof Literal)) {
      throw dialect.refusal("string_agg with a separator that is not a constant");
    }
    List<Scalar> written = new ArrayList<>();
    for (Scalar argument : arguments) {
      written.add(argument(function, written.size(), argument));
    }
    return Spelling.of(
        Name.fold(function.toString()) + (distinct ? "(DISTINCT " : "("),
        function == AggregateCall.Kind.COUNT && written.isEmpty() ? "*" : written);
  }

  /** The binder makes a count a bigint, and the engines want an integer. */
  private Scalar argument(WindowCall.Function function, int position, Scalar argument) {
    if (function == WindowCall.Positional.NTILE
        || (function instanceof WindowCall.Positional && position == 1)) {
      return argument instanceof Literal count
          ? dialect.bare(count)
          : dialect.cast(translation.translate(argument), DataType.INTEGER);
    }
    return translation.translate(argument);
  }

  private String orderBy(Ordering ordering) {
    return ordering.isAny()
        ? ""
        : ordering.keys().stream()
            .map(key -> translation.sortKey(block.resolve(key.column()), key))
            .collect(Collectors.joining(", ", "ORDER BY ", ""));
  }

  Scalar window(SlideWindow window, WindowCall call) {
    boolean isFramed =
        call.function() instanceof AggregateCall.Kind
            || FRAMED_POSITIONAL.contains(call.function());
    boolean isSpark = dialect.target == Target.SPARK;
    if (call.distinct() && dialect.target != Target.DUCKDB) {
      throw dialect.refusal("DISTINCT in a window function");
    }
    List<String> clauses = new ArrayList<>();
    if (!window.partition().isEmpty()) {
      clauses.add(
          "PARTITION BY "
              + String.join(
                  ", ",
                  Lists.map(window.partition(), key -> translation.text(block.resolve(key)))));
    }
    // Spark wants an order even where any will do.
    clauses.add(isSpark && window.ordering().isAny() ? "ORDER BY 0" : orderBy(window.ordering()));
    if (isFramed && !call.frame().equals(Frame.DEFAULT)) {
      clauses.add(frame(call.frame()));
    }
    clauses.remove("");
    return Spelling.of(
        opening(call.function(), call.distinct(), call.arguments()),
        ") OVER (" + String.join(" ", clauses) + ")");
  }

  private String frame(Frame frame) {
    boolean excludes = frame.exclusion() != Frame.Exclusion.NO_OTHERS;
    if (dialect.target == Target.SPARK && (excludes || frame.unit() == Frame.Unit.GROUPS)) {
      throw dialect.refusal(excludes ? "EXCLUDE in a frame" : "a frame in GROUPS");
    }
    return frame.unit()
        + (" BETWEEN " + bound(frame.start(), frame) + " AND " + bound(frame.end(), frame))
        + (excludes ? " EXCLUDE " + SqlText.words(frame.exclusion()) : "");
  }

  private String bound(Frame.Bound bound, Frame frame) {
    Scalar value = bound.value();
    if (value == null) {
      return SqlText.words(bound.side());
    }
    Scalar offset = frame.unit() == Frame.Unit.RANGE ? offsetOf(value) : value;
    if (!offset.columns().isEmpty()) {
      throw dialect.refusal("a frame whose offset is not a constant");
    }
    return SqlText.of(translation.unconverted(offset)) + " " + bound.side();
  }

  /** The limit of a RANGE is its key, plus or minus the offset. */
  private Scalar offsetOf(Scalar limit) {
    if (limit instanceof Cast cast) {
      return offsetOf(cast.operand());
    }
    if (limit.operands().size() != 2) {
      throw dialect.refusal("a RANGE over a constant key");
    }
    return limit.operands().getLast();
  }
}
