package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.Subquery;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Walks over whole trees of operators, the queries inside their expressions included. */
public final class Trees {
  private Trees() {}

  /** Lists the operators of a tree without recursion. It does not enter common tables. */
  public static List<Relation> operators(Relation root) {
    List<Relation> found = new ArrayList<>(List.of(root));
    for (int i = 0; i < found.size(); i++) {
      Relation operator = found.get(i);
      found.addAll(operator.inputs());
      for (Subquery subquery : subqueriesOf(operator.scalars())) {
        found.add(subquery.query());
      }
    }
    return found;
  }

  /** Likewise, but more quickly, for a tree that has no subqueries. */
  public static List<Relation> operatorsOfLowered(Relation root) {
    List<Relation> found = new ArrayList<>();
    found.add(root);
    for (int i = 0; i < found.size(); i++) {
      found.get(i).inputs().forEach(found::add);
    }
    return found;
  }

  /** Lists the scans of a tree, and once each those of the common tables that it reads. */
  public static List<Scan> scansOf(Relation root) {
    List<Scan> scans = new ArrayList<>();
    Set<CommonTable> seen = new HashSet<>();
    for (List<Relation> trees = new ArrayList<>(List.of(root)); !trees.isEmpty(); ) {
      for (Relation operator : operators(trees.removeLast())) {
        if (operator instanceof Scan scan) {
          scans.add(scan);
        } else if (operator instanceof CommonTableScan scan && seen.add(scan.table())) {
          trees.add(scan.table().definition().relation());
        }
      }
    }
    return scans;
  }

  /** Lists the subqueries in some expressions, but not those within their queries. */
  public static List<Subquery> subqueriesOf(List<Scalar> scalars) {
    List<Subquery> found = new ArrayList<>();
    collectSubqueries(scalars, found);
    return found;
  }

  private static void collectSubqueries(List<Scalar> scalars, List<Subquery> found) {
    for (int i = 0; i < scalars.size(); i++) {
      Scalar scalar = scalars.get(i);
      if (scalar instanceof Subquery subquery) {
        found.add(subquery);
      }
      if (!scalar.isAtom()) {
        collectSubqueries(scalar.operands(), found);
      }
    }
  }

  /** Applies a function to each operator, inputs first. It does not enter common tables. */
  public static Relation mapOperators(Relation root, UnaryOperator<Relation> function) {
    Relation mapped = root.mapInputs(input -> mapOperators(input, function));
    return function.apply(mapped.mapScalars(scalar -> mapQueries(scalar, function)));
  }

  private static Scalar mapQueries(Scalar scalar, UnaryOperator<Relation> function) {
    if (scalar.isAtom()) {
      return scalar;
    }
    Scalar mapped = scalar.mapOperands(operand -> mapQueries(operand, function));
    return mapped instanceof Subquery(var kind, Relation query, Scalar value)
        ? Lists.ifChanged(
            mapped, query, q -> mapOperators(q, function), q -> new Subquery(kind, q, value))
        : mapped;
  }
}
