package dev.iguazu.executor.pipeline;

import dev.iguazu.algebra.IguazuException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What one query may still do: hold memory up to a limit, and run until its caller is interrupted.
 * Operators declare the rows and tables that they keep; their batches are not counted.
 */
public final class Allowance {
  /** Says that the limit was reached. Whoever knows the operator names it. */
  public static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final @Nullable Thread caller;
  private final long limit;
  private final AtomicLong held = new AtomicLong();

  Allowance(@Nullable Thread caller, long limit) {
    this.caller = caller;
    this.limit = limit;
  }

  Allowance withoutLimit() {
    return new Allowance(caller, Long.MAX_VALUE);
  }

  public long limit() {
    return limit;
  }

  public long held() {
    return held.get();
  }

  /** Counts so many more bytes, or fewer if the number is negative. */
  public void hold(long bytes) {
    if (bytes != 0 && held.addAndGet(bytes) > limit) {
      throw new Exceeded();
    }
  }

  /** Says how much is still held, once an operator has let go of all else. */
  public void holdOnly(long bytes) {
    held.set(0);
    hold(bytes);
  }

  public void checkNotCancelled() {
    if (caller != null && caller.isInterrupted()) {
      throw new IguazuException("the query was cancelled");
    }
  }
}
