package dev.iguazu.executor.expression;

import dev.iguazu.algebra.function.LikePattern;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.vector.TextPool;
import dev.iguazu.executor.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Matches texts where they lie in their pool, and compiles a pattern only when it changes. */
final class LikeKernel extends Expression {
  private final Expression operand;
  private final Expression pattern;
  private final String escape;

  private @Nullable LikePattern compiled;
  private @Nullable TextPool compiledPool;
  private int compiledCode;

  LikeKernel(Like like, Batch batch) {
    super(batch, DataType.BOOLEAN);
    operand = batch.compile(like.operand());
    pattern = batch.compile(like.pattern());
    escape = like.escape();
  }

  @Override
  Vector compute(int count) {
    Vector texts = operand.evaluate();
    Vector patterns = pattern.evaluate();
    long[] truths = resetStrict(texts, patterns);
    TextPool pool = texts.texts();
    boolean isConstant = pattern instanceof ConstantKernel;
    LikePattern matcher = null;
    for (int i = 0; i < count; i++) {
      if (!result.isNull(i)) {
        int code = texts.code(i);
        matcher =
            isConstant && matcher != null ? matcher : compile(patterns.texts(), patterns.code(i));
        truths[i] = matcher.matches(pool.page(code), pool.start(code), pool.end(code)) ? 1 : 0;
      }
    }
    return result;
  }

  private LikePattern compile(TextPool pool, int code) {
    if (compiled == null || pool != compiledPool || code != compiledCode) {
      compiled = new LikePattern(pool.get(code), escape);
      compiledPool = pool;
      compiledCode = code;
    }
    return compiled;
  }
}
