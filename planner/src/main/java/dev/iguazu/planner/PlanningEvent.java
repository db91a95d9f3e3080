package dev.iguazu.planner;

import dev.iguazu.algebra.PlanningException;
import java.util.function.Supplier;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/**
 * One request, for Java Flight Recorder. It leaves out the text, whose constants may be private.
 */
@Name("dev.iguazu.Planning")
@Label("Planning")
@Category("Iguazu")
@StackTrace(false)
final class PlanningEvent extends Event {
  @Label("Query")
  String query = "";

  @Label("Outcome")
  @Description("Where the plan came from, or why there is none")
  String outcome = "";

  @Label("Groups")
  long groups;

  @Label("Join Pairs")
  long joinPairs;

  static Plan record(String query, Supplier<Plan> planning) {
    PlanningEvent event = new PlanningEvent();
    event.query = query;
    event.begin();
    try {
      Plan plan = planning.get();
      event.outcome = plan.origin().name();
      event.groups = plan.counts().groups();
      event.joinPairs = plan.counts().joinPairs();
      return plan;
    } catch (RuntimeException failure) {
      event.outcome =
          failure instanceof PlanningException known ? known.reason().name() : "INVALID";
      throw failure;
    } finally {
      event.commit();
    }
  }
}
