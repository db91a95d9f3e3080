package dev.iguazu.benchmarks;

/** The planners that Iguazu is set beside. The limits keep the whole run within minutes. */
enum Peer {
  DUCKDB("DuckDB", 10_000, 5_000),
  POSTGRES("PostgreSQL", 10_000, 5_000),
  POSTGRES_EXHAUSTIVE("PostgreSQL, exhaustive", 10_000, 1_000),
  CALCITE_HEURISTIC("Calcite, heuristic", 10_000, 5_000),
  CALCITE_DPHYP("Calcite, DPhyp", 10_000, 1_000),
  CALCITE_VOLCANO("Calcite, Volcano", 300, 1_000);

  final String label;
  final int millisForWorkloadQuery;
  final int millisForShape;

  Peer(String label, int millisForWorkloadQuery, int millisForShape) {
    this.label = label;
    this.millisForWorkloadQuery = millisForWorkloadQuery;
    this.millisForShape = millisForShape;
  }
}
