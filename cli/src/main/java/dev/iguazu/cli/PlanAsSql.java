package dev.iguazu.cli;

import dev.iguazu.planner.Plan;
import dev.iguazu.sql.ExportedQuery;
import java.io.IOException;
import java.io.Writer;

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
