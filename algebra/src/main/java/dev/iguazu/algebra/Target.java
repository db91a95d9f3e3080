package dev.iguazu.algebra;

import java.util.Locale;

/** The engine that will run a plan. It decides which rules apply, and what operators cost. */
public enum Target {
  /** Iguazu's own executor. */
  LOCAL("Iguazu"),
  POSTGRES("PostgreSQL"),
  DUCKDB("DuckDB"),
  SPARK("Spark");

  private final String title;

  Target(String title) {
    this.title = title;
  }

  /** Returns the engine's name, for messages. */
  public String title() {
    return title;
  }

  /** Returns the name that users write. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
