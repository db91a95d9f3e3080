package dev.iguazu.executor.pipeline;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.expression.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A stretch of a pipeline that no other rows enter on the way. */
final class Segment {
  /** The columns that a {@link Junction} gives it. None if it starts at a source. */
  final List<Column> fields;

  final List<Function<Batch, Stage>> stages = new ArrayList<>();
  @Nullable Segment next;

  /** What it hands on as each field of the next. */
  List<? extends Scalar> handed = List.of();

  Segment(List<Column> fields) {
    this.fields = fields;
  }

  Segment leadInto(Segment next, List<? extends Scalar> handed) {
    this.next = next;
    this.handed = handed;
    return this;
  }
}
