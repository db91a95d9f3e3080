package dev.iguazu.sql;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A plan as SQL for its target.
 *
 * @param settings statements that hold the target to the plan. They last for the session
 * @param hintPlanComment the plan for PostgreSQL's extension pg_hint_plan; empty if there is
 *     nothing to say
 */
public record ExportedQuery(List<String> settings, String hintPlanComment, String query) {
  public ExportedQuery {
    settings = List.copyOf(settings);
  }

  /** Returns the settings and then the query, each with its semicolon. */
  public String script() {
    return settings.stream().map(setting -> setting + ";\n").collect(Collectors.joining())
        + query
        + ";\n";
  }

  /** Returns this with the comment for pg_hint_plan at the head of its query. */
  public ExportedQuery withHintPlan() {
    return hintPlanComment.isEmpty()
        ? this
        : new ExportedQuery(settings, "", hintPlanComment + "\n" + query);
  }
}
