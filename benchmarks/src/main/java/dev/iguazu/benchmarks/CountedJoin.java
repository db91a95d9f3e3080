package dev.iguazu.benchmarks;

/** A join that selects a constant, and how many rows it has. */
record CountedJoin(String sql, double rows) {
  static CountedJoin ofCountQuery(String sql, String count) {
    return new CountedJoin(
        sql.replaceFirst("(?i)count\\(\\*\\)", "1").replaceFirst(";\\s*$", ""),
        Double.parseDouble(count));
  }

  /** Returns the factor by which an estimate is off, in either direction. */
  double errorOf(double estimate) {
    double ratio = Math.max(1, estimate) / Math.max(1, rows);
    return Math.max(ratio, 1 / ratio);
  }
}
