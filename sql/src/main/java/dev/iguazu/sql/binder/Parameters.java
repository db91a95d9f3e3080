package dev.iguazu.sql.binder;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.logical.CommonTable;
import dev.iguazu.algebra.logical.CommonTableScan;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Parameter;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.syntax.Expression;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the parameters of a query stand for while it is bound. */
public final class Parameters {
  /** For a statement that may have none. */
  static final Parameters REFUSED = new Parameters(null);

  private final @Nullable Map<Integer, Scalar> known;

  private Parameters(@Nullable Map<Integer, Scalar> known) {
    this.known = known;
  }

  /** Leaves each open. One without a type takes it from where it stands, as quoted text does. */
  public static Parameters open(Map<Integer, DataType> types) {
    Map<Integer, Scalar> typed = new HashMap<>();
    types.forEach((number, type) -> typed.put(number, new Parameter(number, type)));
    return new Parameters(typed);
  }

  /** Takes each value as if it were written in the parameter's place. */
  public static Parameters of(List<Literal> values) {
    Map<Integer, Scalar> given = new HashMap<>();
    values.forEach(value -> given.put(given.size() + 1, value));
    return new Parameters(given);
  }

  Scalar valueOf(Expression.Parameter parameter) {
    Parameter open = new Parameter(parameter.number(), DataType.TEXT);
    if (known == null) {
      throw new SourceException(parameter.position(), requireNonNull(open.unknown().getMessage()));
    }
    return known.getOrDefault(parameter.number(), open);
  }

  boolean isUntyped(Expression.Parameter parameter) {
    Scalar value = known == null ? null : known.get(parameter.number());
    return value == null || (value instanceof Literal && value.type().equals(DataType.TEXT));
  }

  /** Returns the type of each parameter in a query. Of several it takes one that holds them all. */
  public static Map<Integer, DataType> typesIn(Query query, Position position) {
    Map<Integer, DataType> types = new HashMap<>();
    Set<CommonTable> visited = new HashSet<>();
    List<Relation> operators = new ArrayList<>(Trees.operators(query.root()));
    Deque<Scalar> scalars = new ArrayDeque<>();
    for (int i = 0; i < operators.size(); i++) {
      if (operators.get(i) instanceof CommonTableScan scan && visited.add(scan.table())) {
        operators.addAll(Trees.operators(scan.table().definition().relation()));
      }
      scalars.addAll(operators.get(i).scalars());
    }
    while (!scalars.isEmpty()) {
      Scalar scalar = scalars.remove();
      scalars.addAll(scalar.operands());
      if (scalar instanceof Parameter use) {
        types.merge(use.number(), use.type(), (earlier, later) -> common(use, earlier, position));
      }
    }
    return types;
  }

  /** Text is also what a parameter is taken for where nothing gives it a type. */
  private static DataType common(Parameter use, DataType other, Position position) {
    List<Operand> uses =
        Lists.map(
            List.of(use, new Parameter(use.number(), other)),
            each -> new Operand(each, each.type().equals(DataType.TEXT), position));
    return Coercion.unify(uses, "the parameter " + use + " cannot be both %s and %s")
        .getFirst()
        .type();
  }
}
