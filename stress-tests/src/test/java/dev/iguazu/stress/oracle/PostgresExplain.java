package dev.iguazu.stress.oracle;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** Reads the JSON of PostgreSQL's EXPLAIN. */
record PostgresExplain(JsonNode root) implements JoinSides.Reading<JsonNode> {
  @Override
  public String tableOf(JsonNode node) {
    return node.path("Relation Name").asString(null);
  }

  @Override
  public boolean isJoin(JsonNode node) {
    return node.has("Join Type");
  }

  @Override
  public List<JsonNode> inputsOf(JsonNode node) {
    if (node.path("Node Type").asString().equals("CTE Scan")) {
      String name = "CTE " + node.path("CTE Name").asString();
      return root.path("Plans")
          .valueStream()
          .filter(each -> each.path("Subplan Name").asString("").equals(name))
          .toList();
    }
    return node.path("Plans").valueStream().filter(each -> !each.has("Subplan Name")).toList();
  }
}
