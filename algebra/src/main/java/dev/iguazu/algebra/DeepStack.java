package dev.iguazu.algebra;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/**
 * Gives work on large trees the stack that its recursion needs. Work starts on the caller's thread,
 * so a small query pays nothing. If it finds that it is large, it starts again on a thread of its
 * own, while the caller waits.
 *
 * @hidden
 */
public final class DeepStack {
  /** A stack of the default size has room for so many levels of nesting. */
  private static final int SHALLOW_LEVELS = 48;

  /** Likewise for so many tables or operators, were they all stacked. */
  private static final int FEW_OPERATORS = 200;

  /** Only what is touched takes memory. */
  private static final long STACK_BYTES = 256L << 20;

  private static final ThreadLocal<Boolean> MAY_RESTART = ThreadLocal.withInitial(() -> false);

  private static final class Restart extends RuntimeException {
    private static final long serialVersionUID = 1;

    Restart() {
      super(null, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    }
  }

  private DeepStack() {}

  /** Runs work that can be started twice. Interrupting the caller interrupts the work. */
  public static <T> T call(Supplier<T> work) {
    boolean isNested = MAY_RESTART.get();
    MAY_RESTART.set(true);
    try {
      return work.get();
    } catch (Restart tooLarge) {
      return onOwnThread(work);
    } finally {
      MAY_RESTART.set(isNested);
    }
  }

  /** Says that the work of a {@link #call} has come to a level of nesting. */
  public static void reachLevel(int level) {
    restartIf(level > SHALLOW_LEVELS);
  }

  /** Says that the work of a {@link #call} has met so many operators in all. */
  public static void reachOperators(int count) {
    restartIf(count > FEW_OPERATORS);
  }

  private static void restartIf(boolean isLarge) {
    if (isLarge && MAY_RESTART.get()) {
      throw new Restart();
    }
  }

  private static <T> T onOwnThread(Supplier<T> work) {
    FutureTask<T> task = new FutureTask<>(work::get);
    Thread thread =
        Thread.ofPlatform().name("iguazu-deep").daemon().stackSize(STACK_BYTES).start(task);
    boolean isInterrupted = false;
    try {
      while (true) {
        try {
          return task.get();
        } catch (InterruptedException e) {
          isInterrupted = true;
          thread.interrupt();
        } catch (ExecutionException e) {
          if (e.getCause() instanceof Error error) {
            throw error;
          }
          throw e.getCause() instanceof RuntimeException failure
              ? failure
              : new IllegalStateException(e);
        }
      }
    } finally {
      if (isInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
