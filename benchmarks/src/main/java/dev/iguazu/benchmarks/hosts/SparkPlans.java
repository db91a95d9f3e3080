package dev.iguazu.benchmarks.hosts;

import dev.iguazu.algebra.Lists;
import dev.iguazu.stress.oracle.JoinSides;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.LeftExistence;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.CartesianProductExec;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Reads Spark's logical and physical plans. Its semi and anti joins are still subqueries when the
 * extension runs, so they stand apart.
 */
final class SparkPlans implements JoinSides.Reading<TreeNode<?>> {
  /** A common table is met before its readers. */
  private final Map<Long, TreeNode<?>> commonTables = new HashMap<>();

  @Override
  public @Nullable String tableOf(TreeNode<?> node) {
    return switch (node) {
      case LogicalRelation table -> table.catalogTable().get().identifier().table();
      case FileSourceScanExec scan -> scan.tableIdentifier().get().table();
      default -> null;
    };
  }

  private static @Nullable JoinType typeOf(TreeNode<?> node) {
    return node instanceof Join join
        ? join.joinType()
        : node instanceof BaseJoinExec join ? join.joinType() : null;
  }

  @Override
  public boolean isJoin(TreeNode<?> node) {
    return node instanceof CartesianProductExec
        || (typeOf(node) != null && LeftExistence.unapply(typeOf(node)).isEmpty());
  }

  @Override
  public List<TreeNode<?>> inputsOf(TreeNode<?> node) {
    if (node instanceof WithCTE with) {
      CollectionConverters.asJava(with.cteDefs())
          .forEach(table -> commonTables.put(table.id(), table));
      return List.of(with.plan());
    }
    if (node instanceof CTERelationRef reader) {
      return Lists.ofNullable(commonTables.get(reader.cteId()));
    }
    List<TreeNode<?>> children = List.copyOf(CollectionConverters.asJava(node.children()));
    return typeOf(node) != null && !isJoin(node) ? children.subList(0, 1) : children;
  }
}
