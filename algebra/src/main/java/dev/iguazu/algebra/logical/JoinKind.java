package dev.iguazu.algebra.logical;

import org.jspecify.annotations.Nullable;

/** Which rows a join gives. A pair of rows matches if it meets all the join's conditions. */
public enum JoinKind {
  /** The matching pairs. */
  INNER,
  /** Those, and each left row without a match, padded with NULLs. */
  LEFT,
  /** Those, and the rows of either side without a match, padded with NULLs. */
  FULL,
  /** Each left row that has a match, once. */
  SEMI,
  /** Each left row that has none. */
  ANTI,
  /**
   * Each left row with a mark: the three-valued OR of the test over its matches, FALSE for none.
   */
  MARK,
  /** Each left row whose mark would be FALSE, as NOT IN asks. */
  NULL_AWARE_ANTI,
  /** LEFT with the sides swapped. Only plans have this and the next two. */
  RIGHT,
  RIGHT_SEMI,
  RIGHT_ANTI;

  /** Whether the result has the left side's columns. */
  public boolean keepsLeft() {
    return this != RIGHT_SEMI && this != RIGHT_ANTI;
  }

  /** Whether the result has the right side's columns. */
  public boolean keepsRight() {
    return this != SEMI && this != ANTI && this != MARK && this != NULL_AWARE_ANTI;
  }

  /** Whether a left row can reach the result without a match. */
  public boolean givesUnmatchedLeftRows() {
    return this == LEFT || this == FULL || this == ANTI || this == MARK || this == NULL_AWARE_ANTI;
  }

  /** Whether a right row can. */
  public boolean givesUnmatchedRightRows() {
    return this == RIGHT || this == FULL || this == RIGHT_ANTI;
  }

  /** Returns the kind that gives the same rows with the sides swapped, or null if there is none. */
  public @Nullable JoinKind mirrored() {
    return switch (this) {
      case INNER, FULL -> this;
      case LEFT -> RIGHT;
      case RIGHT -> LEFT;
      case SEMI -> RIGHT_SEMI;
      case RIGHT_SEMI -> SEMI;
      case ANTI -> RIGHT_ANTI;
      case RIGHT_ANTI -> ANTI;
      case MARK, NULL_AWARE_ANTI -> null;
    };
  }
}
