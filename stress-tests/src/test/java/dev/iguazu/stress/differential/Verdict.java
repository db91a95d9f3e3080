package dev.iguazu.stress.differential;

/** What became of one query. */
record Verdict(Kind kind, String detail, boolean returnsRows) {
  enum Kind {
    AGREED,
    /**
     * A value was out of range in Iguazu or in DuckDB. Whether it is computed is up to the plan.
     */
    OVERFLOWED,
    /** Our plans agree, and DuckDB has no answer. */
    REFUSED_BY_DUCKDB,
    /** DuckDB agrees only with its optimizer on. It is asked without first, which is quicker. */
    SETTLED_BY_OPTIMIZED_DUCKDB,
    SETTLED_BY_POSTGRESQL,
    /** Our plans agree with each other, and with no oracle. */
    DISPUTED,
    PLANS_DIFFER,
    FAILED;

    boolean isViolation() {
      return this == DISPUTED || this == PLANS_DIFFER || this == FAILED;
    }
  }
}
