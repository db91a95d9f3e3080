package dev.iguazu.substrait;

import com.google.protobuf.ByteString;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import io.substrait.extension.ExtensionCollector;
import io.substrait.function.ToTypeString;
import io.substrait.proto.Expression;
import io.substrait.type.Type;
import io.substrait.type.TypeCreator;
import io.substrait.type.proto.TypeProtoConverter;
import io.substrait.util.DecimalUtil;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** Translates types and constants. */
final class Types {
  private static final int MICROSECONDS = 6;
  private static final int DECIMAL_BYTES = 16;

  private Types() {}

  static Type of(DataType type, boolean nullable) {
    TypeCreator creator = TypeCreator.of(nullable);
    return switch (type.kind()) {
      case BOOLEAN -> creator.BOOLEAN;
      case SMALLINT -> creator.I16;
      case INTEGER -> creator.I32;
      case BIGINT -> creator.I64;
      case DECIMAL -> creator.decimal(type.precision(), type.scale());
      case DOUBLE -> creator.FP64;
      case TEXT -> creator.STRING;
      case DATE -> creator.DATE;
      case TIMESTAMP -> creator.precisionTimestamp(MICROSECONDS);
      case INTERVAL -> creator.intervalCompound(MICROSECONDS);
    };
  }

  static io.substrait.proto.Type proto(DataType type, boolean nullable) {
    return new TypeProtoConverter(new ExtensionCollector()).toProto(of(type, nullable));
  }

  /** Returns what the signature of a function calls a type. */
  static String shortName(DataType type) {
    return of(type, true).accept(ToTypeString.INSTANCE);
  }

  static Expression.Literal literal(Literal literal, boolean nullable) {
    Expression.Literal.Builder out = Expression.Literal.newBuilder().setNullable(nullable);
    DataType type = literal.type();
    Object value = literal.value();
    if (value == null) {
      return out.setNullable(true).setNull(proto(type, true)).build();
    }
    return (switch (type.kind()) {
          case BOOLEAN -> out.setBoolean((Boolean) value);
          case SMALLINT -> out.setI16(((Long) value).intValue());
          case INTEGER -> out.setI32(((Long) value).intValue());
          case BIGINT -> out.setI64((Long) value);
          case DOUBLE -> out.setFp64((Double) value);
          case TEXT -> out.setString((String) value);
          case DATE -> out.setDate((int) Values.toLong(value));
          case TIMESTAMP ->
              out.setPrecisionTimestamp(
                  Expression.Literal.PrecisionTimestamp.newBuilder()
                      .setPrecision(MICROSECONDS)
                      .setValue(Values.toLong(value)));
          case DECIMAL ->
              out.setDecimal(
                  Expression.Literal.Decimal.newBuilder()
                      .setPrecision(type.precision())
                      .setScale(type.scale())
                      .setValue(
                          ByteString.copyFrom(
                              DecimalUtil.encodeDecimalIntoBytes(
                                  (BigDecimal) value, type.scale(), DECIMAL_BYTES))));
          case INTERVAL -> throw Substrait.refusal("an interval");
        })
        .build();
  }

  static Expression.Literal months(Interval interval) {
    return Expression.Literal.newBuilder()
        .setIntervalYearToMonth(
            Expression.Literal.IntervalYearToMonth.newBuilder().setMonths(interval.months()))
        .build();
  }

  static Expression.Literal daysAndTime(Interval interval) {
    Duration time = Duration.of(interval.micros(), ChronoUnit.MICROS);
    return Expression.Literal.newBuilder()
        .setIntervalDayToSecond(
            Expression.Literal.IntervalDayToSecond.newBuilder()
                .setDays(interval.days() + (int) time.toDaysPart())
                .setSeconds((int) time.minusDays(time.toDaysPart()).toSeconds())
                .setPrecision(MICROSECONDS)
                .setSubseconds(time.toNanosPart() / 1000))
        .build();
  }
}
