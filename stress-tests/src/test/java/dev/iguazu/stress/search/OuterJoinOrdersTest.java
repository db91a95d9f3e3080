package dev.iguazu.stress.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.SearchOptions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/**
 * With outer, semi and anti joins the search finds the best of exactly those trees that the
 * algebra's identities reach from the written one (Moerkotte, Fender and Eich, 2013).
 */
class OuterJoinOrdersTest {
  private static final int MOST_TABLES = 7;
  private static final Catalog CATALOG = Catalog.fromDdl("CREATE TABLE t (v int, w int)");

  /** Joins table {@code own} to the earlier table {@code partner} by a strict condition. */
  private record Edge(JoinKind kind, int partner, int own) {}

  private record Tree(int tables, Edge edge, Tree left, Tree right) {
    static Tree leaf(int table) {
      return new Tree(1 << table, null, null, null);
    }

    /** Returns null if a side is null, or the edge does not run between the sides. */
    static Tree join(Edge edge, Tree left, Tree right) {
      boolean connects =
          left != null
              && right != null
              && ((left.has(edge.partner) && right.has(edge.own))
                  || (edge.kind == JoinKind.INNER
                      && left.has(edge.own)
                      && right.has(edge.partner)));
      return connects ? new Tree(left.tables | right.tables, edge, left, right) : null;
    }

    boolean has(int table) {
      return (tables & 1 << table) != 0;
    }

    double cost(List<Double> rows) {
      return edge == null ? 0 : rows.get(tables) + left.cost(rows) + right.cost(rows);
    }

    /** Applies one identity, anywhere. */
    List<Tree> neighbours() {
      List<Tree> found = new ArrayList<>();
      if (edge != null) {
        found.add(join(edge, /* left= */ right, /* right= */ left));
        if (left.edge != null) {
          found.add(join(left.edge, join(edge, left.left, right), left.right));
          found.add(
              associates(left.edge, edge)
                  ? join(left.edge, left.left, join(edge, left.right, right))
                  : null);
        }
        if (right.edge != null && associates(edge, right.edge)) {
          found.add(join(right.edge, join(edge, left, right.left), right.right));
        }
        left.neighbours().forEach(other -> found.add(join(edge, other, right)));
        right.neighbours().forEach(other -> found.add(join(edge, left, other)));
        found.removeIf(Objects::isNull);
      }
      return found;
    }

    private static boolean associates(Edge first, Edge second) {
      return first.kind == JoinKind.INNER
          || (first.kind == JoinKind.LEFT && second.kind == JoinKind.LEFT);
    }
  }

  @Test
  void matchesTheClosureOfTheIdentities() {
    try (Planners planners = new Planners()) {
      for (int seed = 0; seed < 300; seed++) {
        check(new Random(seed * 7919L), planners);
      }
    }
  }

  private static void check(Random random, Planners planners) {
    List<Edge> edges = randomEdges(random);
    List<Double> rows =
        random.doubles(2L << edges.size(), 0, 5).mapToObj(e -> Math.rint(Math.pow(10, e))).toList();
    Tree written = Tree.leaf(0);
    for (Edge edge : edges) {
      written = Tree.join(edge, written, Tree.leaf(edge.own));
    }
    Set<Tree> reached = new HashSet<>(Set.of(written));
    for (Deque<Tree> open = new ArrayDeque<>(reached); !open.isEmpty(); ) {
      open.pop().neighbours().stream().filter(reached::add).forEach(open::add);
    }

    String sql = sqlOf(edges);
    SearchOptions options =
        SearchOptions.DEFAULT
            .withCostModel(CostModel.COUT)
            .withCardinalities(OptimalityTest.byAliases(rows));
    assertThat(planners.agreed(sql, CATALOG, options).cost())
        .as(sql)
        .isEqualTo(reached.stream().mapToDouble(tree -> tree.cost(rows)).min().orElseThrow());
  }

  /** An inner or semi join on a padded table would narrow its left join, so there is none. */
  private static List<Edge> randomEdges(Random random) {
    List<JoinKind> kinds =
        List.of(
            JoinKind.INNER,
            JoinKind.LEFT,
            JoinKind.LEFT,
            JoinKind.SEMI,
            JoinKind.ANTI,
            JoinKind.NULL_AWARE_ANTI);
    List<JoinKind> joinedBy = new ArrayList<>(List.of(JoinKind.INNER));
    List<Edge> edges = new ArrayList<>();
    for (int size = 2 + random.nextInt(MOST_TABLES - 1); joinedBy.size() < size; ) {
      JoinKind kind = kinds.get(random.nextInt(kinds.size()));
      int partner = random.nextInt(joinedBy.size());
      JoinKind ofPartner = joinedBy.get(partner);
      if (ofPartner == JoinKind.INNER
          || (ofPartner == JoinKind.LEFT && kind != JoinKind.INNER && kind != JoinKind.SEMI)) {
        edges.add(new Edge(kind, partner, joinedBy.size()));
        joinedBy.add(kind);
      }
    }
    return edges;
  }

  private static String sqlOf(List<Edge> edges) {
    StringBuilder from = new StringBuilder("t t0");
    StringJoiner where = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    for (Edge edge : edges) {
      String table = "t t" + edge.own;
      String on = "t%d.v < t%d.w".formatted(edge.partner, edge.own);
      switch (edge.kind) {
        case INNER, LEFT -> from.append(" %s JOIN %s ON %s".formatted(edge.kind, table, on));
        case SEMI -> where.add("EXISTS (SELECT 1 FROM %s WHERE %s)".formatted(table, on));
        case ANTI -> where.add("NOT EXISTS (SELECT 1 FROM %s WHERE %s)".formatted(table, on));
        default ->
            where.add(
                "t%d.v NOT IN (SELECT t%d.w FROM %s)".formatted(edge.partner, edge.own, table));
      }
    }
    return "SELECT * FROM " + from + where;
  }
}
