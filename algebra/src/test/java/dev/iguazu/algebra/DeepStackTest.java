package dev.iguazu.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class DeepStackTest {
  private static int descend(int level, int bottom) {
    DeepStack.reachLevel(level);
    return level == bottom ? level : descend(level + 1, bottom);
  }

  private static <T> T whenDeep(Supplier<T> work) {
    return DeepStack.call(() -> {
      descend(0, 1000);
      return work.get();
    });
  }

  @Test
  void shallowWorkStaysOnTheCallersThread() {
    Thread worker =
        DeepStack.call(() -> {
          descend(0, 10);
          return Thread.currentThread();
        });

    assertThat(worker).isSameAs(Thread.currentThread());
  }

  @Test
  void deepWorkGetsItsStack() {
    assertThat(DeepStack.call(() -> descend(0, 200_000))).isEqualTo(200_000);
  }

  @Test
  void failuresReachTheCaller() {
    assertThatThrownBy(() -> whenDeep(() -> Integer.valueOf("x")))
        .isInstanceOf(NumberFormatException.class);
  }

  @Test
  void anInterruptReachesTheWorkAndStaysWithTheCaller() {
    Thread caller = Thread.currentThread();
    whenDeep(() -> {
      caller.interrupt();
      return assertThatThrownBy(new CountDownLatch(1)::await)
          .isInstanceOf(InterruptedException.class);
    });

    assertThat(Thread.interrupted()).isTrue();
  }
}
