package dev.iguazu.planner;

import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.scheduler.SearchCounts;
import dev.iguazu.sql.SqlText;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.json.JsonFactory;

/** Writes a plan as one line of JSON, with nothing abbreviated. */
public final class PlanJson {
  private static final double NANOS_PER_MILLI = 1e6;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
          .build();

  private PlanJson() {}

  /** Returns the JSON of a plan, under the name of its query. */
  public static String of(String query, Plan plan) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
      json.writeStartObject();
      json.writeStringProperty("query", query);
      json.writeNumberProperty("cost", finite(plan.cost()));
      json.writeBooleanProperty("exact", plan.exact());
      json.writeBooleanProperty("timedOut", plan.timedOut());
      json.writeNumberProperty("planningMs", plan.planningTime().toNanos() / NANOS_PER_MILLI);
      writeSearch(json, plan.counts());
      json.writeName("plan");
      writeTree(json, plan.root());
      json.writeEndObject();
    }
    return text.toString();
  }

  private static void writeSearch(JsonGenerator json, SearchCounts counts) {
    json.writeObjectPropertyStart("search");
    json.writeNumberProperty("groups", counts.groups());
    json.writeNumberProperty("joinPairs", counts.joinPairs());
    json.writeNumberProperty("inlineJobs", counts.inlineJobs());
    json.writeArrayPropertyStart("jobsByActor");
    for (long jobs : counts.jobsByActor()) {
      json.writeNumber(jobs);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  /** Keeps its own stack, as a plan can be thousands of joins deep. */
  private static void writeTree(JsonGenerator json, PlanNode root) {
    Deque<Iterator<PlanNode>> unwrittenInputs = new ArrayDeque<>();
    unwrittenInputs.push(open(json, root));
    while (!unwrittenInputs.isEmpty()) {
      Iterator<PlanNode> inputs = unwrittenInputs.element();
      if (inputs.hasNext()) {
        unwrittenInputs.push(open(json, inputs.next()));
      } else {
        json.writeEndArray();
        json.writeEndObject();
        unwrittenInputs.pop();
      }
    }
  }

  /** Writes a node up to the start of its inputs, and returns them. */
  private static Iterator<PlanNode> open(JsonGenerator json, PlanNode node) {
    OperatorDescription description = OperatorDescription.of(node.operator());
    json.writeStartObject();
    json.writeStringProperty("op", description.name());
    json.writeNumberProperty("rows", finite(node.rows()));
    json.writeNumberProperty("cost", finite(node.cost()));
    writeStrings(json, "relations", node.relations());
    if (node.operator() instanceof PhysicalOperator.TableScan scan) {
      json.writeStringProperty("table", scan.table().name());
    }
    description.clauses().forEach(clause -> writeStrings(json, clause.part().key, clause.items()));
    if (description.limit() != Limit.ALL) {
      json.writeNumberProperty("limit", description.limit());
    }
    if (description.offset() != 0) {
      json.writeNumberProperty("offset", description.offset());
    }
    writeStrings(json, "columns", node.columns().stream().map(SqlText::of).toList());
    writeStrings(json, "rules", node.madeBy());
    json.writeArrayPropertyStart("inputs");
    return node.inputs().iterator();
  }

  private static void writeStrings(JsonGenerator json, String key, List<String> strings) {
    json.writeArrayPropertyStart(key);
    strings.forEach(json::writeString);
    json.writeEndArray();
  }

  /** JSON has no infinity, which the estimate of a huge cross product can reach. */
  private static double finite(double estimate) {
    return Math.min(estimate, Double.MAX_VALUE);
  }
}
