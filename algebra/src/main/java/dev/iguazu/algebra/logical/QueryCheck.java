package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.DeepStack;
import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.Subquery;
import dev.iguazu.algebra.type.DataType;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Checks a query that was built in code for the mistakes that the binder rules out in SQL.
 *
 * @hidden
 */
public final class QueryCheck {
  private final Set<CommonTable> visited = new HashSet<>();
  private final Set<Table> tables = new LinkedHashSet<>();

  private QueryCheck() {}

  /** Returns the tables that a query reads, or throws at its first mistake. */
  public static Set<Table> tablesOf(Query query) {
    return DeepStack.call(() -> {
      QueryCheck check = new QueryCheck();
      ColumnSet columns = check.visit(query.root(), ColumnSet.EMPTY, 1);
      List<Column> shown = Lists.map(query.outputs(), Query.Output::column);
      for (Column column : Lists.concatenate(shown, query.ordering().columns())) {
        require(
            columns.contains(column), query.root(), "does not give the query its column " + column);
      }
      return check.tables;
    });
  }

  /** Returns an operator's columns, given those of the rows around it. */
  private ColumnSet visit(Relation operator, ColumnSet outer, int level) {
    DeepStack.reachLevel(level);
    ColumnSet received = ColumnSet.EMPTY;
    for (Relation input : operator.inputs()) {
      ColumnSet columns =
          visit(input, operator instanceof LateralJoin ? outer.union(received) : outer, level + 1);
      boolean pairsRows = operator instanceof Join || operator instanceof LateralJoin;
      ColumnSet repeated = pairsRows ? received.intersection(columns) : ColumnSet.EMPTY;
      require(
          repeated.isEmpty(),
          operator,
          "has " + repeated + " on both sides; scan a table once for each use");
      received = received.union(columns);
    }
    switch (operator) {
      case Scan scan -> {
        tables.add(scan.table());
        received = scan.columns();
        requireBoolean(scan.conditions(), scan);
      }
      case CommonTableScan scan when visited.add(scan.table()) ->
          visit(scan.table().definition().relation(), outer, level + 1);
      case Filter filter -> requireBoolean(filter.conditions(), filter);
      case Join join -> requireBoolean(join.conditions(), join);
      case CustomRelation custom ->
          require(
              Trees.subqueriesOf(custom.arguments()).isEmpty(),
              custom,
              "has a subquery as an argument");
      default -> {}
    }
    ColumnSet visible = received.union(outer);
    operator.scalars().forEach(scalar -> visit(scalar, operator, visible, level + 1));
    return operator instanceof Join join && join.isInner() ? received : operator.columns();
  }

  private void visit(Scalar scalar, Relation operator, ColumnSet visible, int level) {
    DeepStack.reachLevel(level);
    if (scalar instanceof Column column) {
      require(visible.contains(column), operator, "reads " + column + ", which no input has");
    } else if (scalar instanceof Comparison(var unused, Scalar left, Scalar right)) {
      require(
          left.type().comparesDirectlyWith(right.type()),
          operator,
          "compares " + left.type() + " with " + right.type() + " without a cast");
    }
    ColumnSet inside =
        scalar instanceof Subquery subquery
            ? visible.union(visit(subquery.query(), visible, level + 1))
            : visible;
    scalar.operands().forEach(operand -> visit(operand, operator, inside, level + 1));
  }

  private static void requireBoolean(List<Scalar> conditions, Relation operator) {
    for (Scalar condition : conditions) {
      require(
          condition.type().equals(DataType.BOOLEAN),
          operator,
          "has a condition of type " + condition.type());
    }
  }

  private static void require(boolean holds, Relation operator, String otherwise) {
    if (!holds) {
      throw new IguazuException(
          "invalid query: " + operator.getClass().getSimpleName() + " " + otherwise);
    }
  }
}
