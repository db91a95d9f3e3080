package dev.iguazu.xforms;

import dev.iguazu.algebra.PlanningException;

/** What a long step of planning asks now and then, from whichever thread it is on. */
public interface Watch {
  /** Never stops anything. */
  Watch NONE =
      new Watch() {
        @Override
        public void check() {}

        @Override
        public boolean isOutOfTime() {
          return false;
        }
      };

  /** Throws a {@link PlanningException} if nobody wants the plan any more. */
  void check();

  /** Whether to make do with the best plan so far. Once true, it stays true. */
  boolean isOutOfTime();
}
