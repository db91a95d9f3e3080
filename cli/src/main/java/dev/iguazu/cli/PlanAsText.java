package dev.iguazu.cli;

import dev.iguazu.planner.Plan;
import dev.iguazu.scheduler.SearchCounts;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;
import java.util.stream.Collectors;

/** A plan as a tree, and a line on the search that found it. */
final class PlanAsText extends TextFormat {
  private final boolean showsRules;

  PlanAsText(boolean showsRules) {
    this.showsRules = showsRules;
  }

  @Override
  public void write(Report report, Writer out) throws IOException {
    Plan plan = report.plan();
    SearchCounts counts = plan.counts();
    String onActors =
        counts.jobsByActor().stream()
            .map(jobs -> String.format(Locale.ROOT, "%,d", jobs))
            .collect(Collectors.joining(" + ", ", ", " on actors"));
    out.write(showsRules ? plan.explainWithRules() : plan.explain());
    if (plan.origin() == Plan.Origin.STORE) {
      out.write(
          String.format(
              Locale.ROOT,
              "\nFound in the plan store in %.2f ms\n",
              Report.millis(plan.planningTime())));
      return;
    }
    out.write(
        String.format(
            Locale.ROOT,
            "\n%s in %.2f ms: %,d groups, %,d join pairs; jobs: %,d inline%s\n",
            plan.exact()
                ? "Planned exactly"
                : plan.timedOut()
                    ? "Timed out; the best plan so far, found"
                    : "Planned without a full join search",
            Report.millis(plan.planningTime()),
            counts.groups(),
            counts.joinPairs(),
            counts.inlineJobs(),
            counts.jobsByActor().isEmpty() ? "" : onActors));
  }
}
