package dev.iguazu.executor.pipeline;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expressions;
import dev.iguazu.executor.vector.ColumnSource;
import dev.iguazu.executor.vector.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One thread's batch where the rows of several segments meet. It shows those that came last. */
final class Junction {
  private final Batch batch;
  private Vector[] current = new Vector[0];

  Junction(List<Column> fields) {
    Map<Column, ColumnSource> relays = new HashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      relays.put(fields.get(i), new Relay(i));
    }
    batch = Batch.over(relays);
  }

  Batch batch() {
    return batch;
  }

  /** Returns the stage that brings values of another batch here. */
  Stage inlet(List<? extends Scalar> values, Batch input) {
    Expressions expressions = new Expressions(values, input);
    return new Stage() {
      @Override
      public Batch output() {
        return batch;
      }

      @Override
      public void first() {
        current = expressions.evaluate();
        batch.scan(0, input.size());
      }
    };
  }

  private final class Relay implements ColumnSource {
    private final int field;

    Relay(int field) {
      this.field = field;
    }

    @Override
    public void read(int start, int count, Vector target) {
      current[field].read(start, count, target);
    }

    @Override
    public void gather(int start, int[] offsets, int count, Vector target) {
      current[field].gather(start, offsets, count, target);
    }
  }
}
