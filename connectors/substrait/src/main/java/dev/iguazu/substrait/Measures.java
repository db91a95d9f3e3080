package dev.iguazu.substrait;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Frame;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.syntax.Name;
import io.substrait.proto.AggregateFunction;
import io.substrait.proto.AggregateRel;
import io.substrait.proto.AggregationPhase;
import io.substrait.proto.Expression;
import io.substrait.proto.Expression.WindowFunction;
import java.util.ArrayList;
import java.util.List;

/** Translates the calls of aggregates and of window functions. */
record Measures(Expressions expressions) {
  private record Signature(String name, List<String> options, List<Scalar> operands) {}

  /** A sum or an average has the type of its operand in Substrait, so that is converted first. */
  private static Signature signatureOf(
      WindowCall.Function function, List<Scalar> operands, DataType result) {
    String name = Name.fold(function.toString());
    if (function instanceof WindowCall.Positional) {
      List<Scalar> converted = new ArrayList<>(operands);
      if (operands.size() > 1) {
        converted.set(1, Expressions.converted(operands.get(1), DataType.INTEGER));
      }
      return new Signature(name, List.of(), converted);
    }
    return switch ((AggregateCall.Kind) function) {
      case SUM, AVG ->
          new Signature(
              name, List.of(), List.of(Expressions.converted(operands.getFirst(), result)));
      case VAR_SAMP, VAR_POP, STDDEV_SAMP, STDDEV_POP ->
          new Signature(
              name.startsWith("var") ? "variance" : "std_dev",
              List.of(name.endsWith("pop") ? "POPULATION" : "SAMPLE"),
              operands);
      default -> new Signature(name, List.of(), operands);
    };
  }

  private static AggregateFunction.AggregationInvocation invocation(boolean distinct) {
    return distinct
        ? AggregateFunction.AggregationInvocation.AGGREGATION_INVOCATION_DISTINCT
        : AggregateFunction.AggregationInvocation.AGGREGATION_INVOCATION_ALL;
  }

  AggregateRel.Measure aggregate(AggregateCall call) {
    Signature signature = signatureOf(call.kind(), call.arguments(), call.column().type());
    return AggregateRel.Measure.newBuilder()
        .setMeasure(
            AggregateFunction.newBuilder()
                .setFunctionReference(
                    expressions.reference(signature.name, signature.options, signature.operands))
                .addAllArguments(expressions.arguments(signature.options, signature.operands))
                .addAllSorts(expressions.sorts(call.ordering()))
                .setOutputType(
                    Types.proto(call.column().type(), call.kind() != AggregateCall.Kind.COUNT))
                .setPhase(AggregationPhase.AGGREGATION_PHASE_INITIAL_TO_RESULT)
                .setInvocation(invocation(call.distinct())))
        .build();
  }

  Expression window(List<Column> partition, Ordering ordering, WindowCall call) {
    Frame frame = call.frame();
    if (frame.unit() == Frame.Unit.GROUPS || frame.exclusion() != Frame.Exclusion.NO_OTHERS) {
      throw Substrait.refusal("a frame in GROUPS or with EXCLUDE");
    }
    Signature signature = signatureOf(call.function(), call.arguments(), call.column().type());
    return Expression.newBuilder()
        .setWindowFunction(
            WindowFunction.newBuilder()
                .setFunctionReference(
                    expressions.reference(signature.name, signature.options, signature.operands))
                .addAllArguments(expressions.arguments(signature.options, signature.operands))
                .addAllPartitions(Lists.map(partition, expressions::of))
                .addAllSorts(expressions.sorts(ordering))
                .setBoundsType(
                    frame.unit() == Frame.Unit.ROWS
                        ? WindowFunction.BoundsType.BOUNDS_TYPE_ROWS
                        : WindowFunction.BoundsType.BOUNDS_TYPE_RANGE)
                .setLowerBound(bound(frame.start(), frame.unit()))
                .setUpperBound(bound(frame.end(), frame.unit()))
                .setOutputType(Types.proto(call.column().type(), true))
                .setPhase(AggregationPhase.AGGREGATION_PHASE_INITIAL_TO_RESULT)
                .setInvocation(invocation(call.distinct())))
        .build();
  }

  private static WindowFunction.Bound.Builder bound(Frame.Bound bound, Frame.Unit unit) {
    WindowFunction.Bound.Builder out = WindowFunction.Bound.newBuilder();
    if (bound.value() == null && bound.side() != Frame.Side.CURRENT_ROW) {
      return out.setUnbounded(WindowFunction.Bound.Unbounded.getDefaultInstance());
    }
    long offset = 0;
    if (unit == Frame.Unit.ROWS
        && bound.value() instanceof Literal(Long rows, DataType unused)
        && rows >= 0) {
      offset = rows;
    } else if (bound.value() != null) {
      throw Substrait.refusal("a frame whose offset is not a constant number of rows");
    }
    if (offset == 0) {
      return out.setCurrentRow(WindowFunction.Bound.CurrentRow.getDefaultInstance());
    }
    return bound.side() == Frame.Side.PRECEDING
        ? out.setPreceding(WindowFunction.Bound.Preceding.newBuilder().setOffset(offset))
        : out.setFollowing(WindowFunction.Bound.Following.newBuilder().setOffset(offset));
  }
}
