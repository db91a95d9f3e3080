package dev.iguazu.executor.expression;

import dev.iguazu.algebra.function.Builtin;
import dev.iguazu.algebra.function.Builtins;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.executor.vector.TextPool;
import dev.iguazu.executor.vector.Vector;
import dev.iguazu.executor.vector.WideDecimals;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies a function to each row: to its longs or bytes if the function works on those, else boxed.
 */
final class CallKernel extends Expression {
  private final Call call;
  private final boolean isRescale;
  private final Expressions operands;
  private final List<@Nullable Object> arguments;

  CallKernel(Call call, Batch batch) {
    super(batch, call.type());
    this.call = call;
    isRescale = call.function().equals(Builtins.SATURATED);
    operands = new Expressions(call.operands(), batch);
    arguments = new ArrayList<>();
    call.operands().forEach(_ -> arguments.add(null));
  }

  @Override
  Vector compute(int count) {
    Vector[] inputs = operands.evaluate();
    long[] values = result.reset(count);
    for (int i = 0; call.function().isStrict() && i < inputs.length; i++) {
      result.addNullsOf(inputs[i]);
    }
    if (call.function() instanceof Builtin builtin
        && builtin.body() instanceof Builtin.OnLongs body) {
      try {
        onLongs(body, inputs[0].values(), inputs[inputs.length - 1].values(), count, values);
      } catch (ArithmeticException overflow) {
        throw builtin.outOfRange();
      }
    } else if (call.function() instanceof Builtin builtin
        && builtin.body() instanceof Builtin.OnBytes body) {
      onBytes(body, inputs, count);
    } else {
      onValues(inputs, count);
    }
    return result;
  }

  private void onLongs(Builtin.OnLongs body, long[] a, long[] b, int count, long[] values) {
    for (int i = 0; i < count; i++) {
      values[i] = result.isNull(i) ? 0 : body.apply(a[i], b[i]);
    }
  }

  private void onBytes(Builtin.OnBytes body, Vector[] inputs, int count) {
    TextPool texts = inputs[0].texts();
    TextPool parts = new TextPool();
    long[] nextToLast = inputs[inputs.length - 2].values();
    long[] last = inputs[inputs.length - 1].values();
    for (int i = 0; i < count; i++) {
      if (!result.isNull(i)) {
        int code = inputs[0].code(i);
        long part =
            body.apply(
                texts.page(code), texts.start(code), texts.end(code), nextToLast[i], last[i]);
        result.values()[i] =
            parts.add(texts.page(code), Builtin.OnBytes.startOf(part), Builtin.OnBytes.endOf(part));
      }
    }
    result.shareTexts(parts);
  }

  /** Returns false if the added zeros might not fit. */
  private boolean rescale(Vector number, int row) {
    return WideDecimals.shiftLeft(
        number.values()[row],
        number.excess(row),
        call.type().scale() - number.type().scale(),
        result,
        row);
  }

  private void onValues(Vector[] inputs, int count) {
    boolean[] isConstant = new boolean[inputs.length];
    for (int k = 0; k < inputs.length; k++) {
      if (call.operands().get(k) instanceof Literal literal) {
        isConstant[k] = true;
        arguments.set(k, literal.value());
      }
    }
    for (int i = 0; i < count; i++) {
      if (!result.isNull(i) && !(isRescale && rescale(inputs[0], i))) {
        for (int k = 0; k < inputs.length; k++) {
          if (!isConstant[k]) {
            arguments.set(k, inputs[k].get(i));
          }
        }
        result.set(i, call.function().apply(call, arguments));
      }
    }
  }
}
