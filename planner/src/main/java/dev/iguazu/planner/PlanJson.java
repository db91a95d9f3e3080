package dev.iguazu.planner;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.physical.Profile;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.scheduler.SearchCounts;
import dev.iguazu.sql.SqlText;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;

/**
 * Writes a plan as one line of JSON, with nothing abbreviated. Each node lists its relations and
 * columns, so the text of a deep plan grows with its square; each name is encoded only once.
 */
public final class PlanJson {
  private static final double NANOS_PER_MILLI = 1e6;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
          .build();

  private final JsonGenerator json;
  private final @Nullable Profile run;
  private final @Nullable PlanNode worst;
  private final List<SerializedString> aliases;
  private final IdentityHashMap<PlanNode, Integer> scansBelow = new IdentityHashMap<>();
  private final IdentityHashMap<Column, SerializedString> names = new IdentityHashMap<>();
  private int scansWritten;

  private PlanJson(JsonGenerator json, PlanNode root, @Nullable Profile run) {
    this.run = run;
    this.worst = run == null ? null : run.worstEstimated();
    this.json = json;
    this.aliases = Lists.map(root.relations(), SerializedString::new);
    for (PlanNode node : root.nodes().reversed()) {
      int own = node.operator() instanceof PhysicalOperator.TableScan ? 1 : 0;
      scansBelow.put(node, own + node.inputs().stream().mapToInt(this::scansIn).sum());
    }
  }

  /** Returns the JSON of a plan, under the name of its query. */
  public static String of(String query, Plan plan) {
    StringWriter text = new StringWriter();
    write(query, plan, text);
    return text.toString();
  }

  /** Writes the same without holding it in memory, and leaves the writer open. */
  public static void write(String query, Plan plan, Writer out) {
    write(query, plan, null, out);
  }

  /** Likewise, with what each operator did in a run of the plan, if there was one. */
  public static void write(String query, Plan plan, @Nullable Profile run, Writer out) {
    try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), out)) {
      json.writeStartObject();
      json.writeStringProperty("query", query);
      json.writeNumberProperty("cost", finite(plan.cost()));
      json.writeBooleanProperty("exact", plan.exact());
      json.writeBooleanProperty("timedOut", plan.timedOut());
      if (plan.origin() != Plan.Origin.SEARCH) {
        json.writeStringProperty("from", plan.origin().name().toLowerCase(Locale.ROOT));
      }
      json.writeNumberProperty("planningMs", plan.planningTime().toNanos() / NANOS_PER_MILLI);
      if (run != null) {
        json.writeNumberProperty("executionMs", run.time().toNanos() / NANOS_PER_MILLI);
      }
      PlanJson tree = new PlanJson(json, plan.root(), run);
      if (!plan.warnings().isEmpty()) {
        tree.writeStrings("warnings", plan.warnings());
      }
      writeSearch(json, plan.counts());
      json.writeName("plan");
      tree.writeTree(plan.root());
      json.writeEndObject();
    }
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
  private void writeTree(PlanNode root) {
    Deque<Iterator<PlanNode>> unwrittenInputs = new ArrayDeque<>();
    unwrittenInputs.push(open(root));
    while (!unwrittenInputs.isEmpty()) {
      Iterator<PlanNode> inputs = unwrittenInputs.element();
      if (inputs.hasNext()) {
        unwrittenInputs.push(open(inputs.next()));
      } else {
        json.writeEndArray();
        json.writeEndObject();
        unwrittenInputs.pop();
      }
    }
  }

  /** Writes a node up to the start of its inputs, and returns them. */
  private Iterator<PlanNode> open(PlanNode node) {
    OperatorDescription description = OperatorDescription.of(node.operator());
    json.writeStartObject();
    json.writeStringProperty("op", description.name());
    json.writeNumberProperty("rows", finite(node.rows()));
    json.writeNumberProperty("cost", finite(node.cost()));
    if (run != null) {
      writeActual(run.of(node), worst != null && Lists.same(node, worst));
    }
    json.writeArrayPropertyStart("relations");
    aliases.subList(scansWritten, scansWritten + scansIn(node)).forEach(json::writeString);
    json.writeEndArray();
    if (node.operator() instanceof PhysicalOperator.TableScan scan) {
      json.writeStringProperty("table", scan.table().name());
      scansWritten++;
    }
    description.clauses().forEach(clause -> writeStrings(clause.part().key, clause.items()));
    if (description.limit() != Limit.ALL) {
      json.writeNumberProperty("limit", description.limit());
    }
    if (description.offset() != 0) {
      json.writeNumberProperty("offset", description.offset());
    }
    json.writeArrayPropertyStart("columns");
    for (Column column : node.columns()) {
      json.writeString(
          names.computeIfAbsent(column, each -> new SerializedString(SqlText.of(each))));
    }
    json.writeEndArray();
    writeStrings("rules", node.madeBy());
    json.writeArrayPropertyStart("inputs");
    return node.inputs().iterator();
  }

  private void writeActual(Profile.Actual actual, boolean isWorst) {
    json.writeObjectPropertyStart("actual");
    json.writeNumberProperty("rows", actual.rows());
    json.writeNumberProperty("ms", actual.time().toNanos() / NANOS_PER_MILLI);
    json.writeBooleanProperty("whole", actual.isWhole());
    json.writeBooleanProperty("worst", isWorst);
    json.writeEndObject();
  }

  private int scansIn(PlanNode node) {
    return requireNonNull(scansBelow.get(node));
  }

  private void writeStrings(String key, List<String> strings) {
    json.writeArrayPropertyStart(key);
    strings.forEach(json::writeString);
    json.writeEndArray();
  }

  /** JSON has no infinity, which the estimate of a huge cross product can reach. */
  private static double finite(double estimate) {
    return Math.min(estimate, Double.MAX_VALUE);
  }
}
