package dev.iguazu.stress.oracle;

import dev.iguazu.algebra.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Reads the JSON of DuckDB's EXPLAIN. */
final class DuckDbExplain implements JoinSides.Reading<JsonNode> {
  /** A common table is met before its readers. */
  private final Map<String, JsonNode> commonTables = new HashMap<>();

  private static String detail(JsonNode node, String name) {
    return node.path("extra_info").path(name).asString("");
  }

  @Override
  public String tableOf(JsonNode node) {
    String table = detail(node, "Table");
    return table.isEmpty() ? null : table.replaceAll(".*\\.|\"", "");
  }

  @Override
  public boolean isJoin(JsonNode node) {
    return node.path("name").asString().matches(".*_JOIN|CROSS_PRODUCT");
  }

  @Override
  public List<JsonNode> inputsOf(JsonNode node) {
    List<JsonNode> children = node.path("children").valueStream().toList();
    return switch (node.path("name").asString()) {
      case "CTE" -> {
        commonTables.put(detail(node, "Table Index"), children.getFirst());
        yield List.of(children.getLast());
      }
      case "CTE_SCAN" -> Lists.ofNullable(commonTables.get(detail(node, "CTE Index")));
      default -> detail(node, "Join Type").equals("MARK") ? List.of(children.getFirst()) : children;
    };
  }
}
