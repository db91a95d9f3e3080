package dev.iguazu.memo;

import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;

/**
 * Has Lincheck interleave a class's operations at each access to shared memory.
 *
 * <p>Every history must be one that the sequential specification allows, and no thread may take a
 * lock or spin while the others are paused. Lincheck's choices are seeded, so a run repeats.
 * Validations use JUnit's assertions, because Lincheck calls the equals that AssertJ's forbid.
 */
final class ModelCheck {
  /** Operations are told their thread's number, which is below this. */
  static final int THREAD_NUMBERS = 5;

  private static final boolean LONG = Boolean.getBoolean("iguazu.long");

  private ModelCheck() {}

  static void check(Class<?> operations, Class<?> specification) {
    new ModelCheckingOptions()
        .sequentialSpecification(specification)
        .checkObstructionFreedom(true)
        // A longer loop counts as spinning. Probing a window of slots must not.
        .loopIterationsBeforeThreadSwitch(2 * SetIndex.WINDOW)
        .threads(LONG ? 3 : 2)
        .actorsBefore(LONG ? 1 : 0)
        .actorsPerThread(2)
        .actorsAfter(3)
        .iterations(LONG ? 30 : 7)
        .invocationsPerIteration(LONG ? 500 : 60)
        .check(operations);
  }
}
