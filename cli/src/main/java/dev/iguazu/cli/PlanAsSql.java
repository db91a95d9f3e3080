package dev.iguazu.cli;

import java.io.Writer;
import java.io.IOException;
import dev.iguazu.sql.ExportedQuery;
import dev.iguazu.planner.Plan;

/** A plan as a script for its target. */
record PlanAsSql(boolean hasHintPlan) implements Format {
  @Override
  public String extension() {
    return "sql";
  }

  @Override
  public String introduction(String query, boolean isFirst) {
    return TextFormat.heading(query, isFirst);
  }

  @Override
  public void write(Report report, Writer out) throws IOException {
    out.write(export(report.plan()).script());
  }

  ExportedQuery export(Plan plan) {
    return hasHintPlan ? plan.toSql().withHintPlan() : plan.toSql();
  }
}
