package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.SetOperation;
import dev.iguazu.algebra.logical.UnionAll;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.syntax.Compound;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.QueryBody;
import dev.iguazu.sql.syntax.QuerySyntax;
import dev.iguazu.sql.syntax.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Binds what lines rows up by position: UNION, INTERSECT, EXCEPT and VALUES. */
record SetOperations(Context context) {
  BoundQuery bind(Compound compound) {
    int mark = context.binding().startChain();
    int links = 0;
    // A run of unions is one operator, however long, and its last DISTINCT covers all before it.
    List<BoundQuery> run = new ArrayList<>(List.of(operand(compound.first())));
    boolean isDistinct = false;
    for (Compound.Step step : compound.steps()) {
      boolean isUnion = step.operator() == Compound.Operator.UNION;
      if (!isUnion || (isDistinct && step.all())) {
        links++;
        run = new ArrayList<>(List.of(union(run, isDistinct, step.position())));
      }
      BoundQuery next = operand(step.operand());
      checkWidth(run.getFirst().fields().size(), next.fields().size(), step.position());
      run.add(isUnion ? next : setOperation(run.removeFirst(), next, step));
      isDistinct = isUnion && !step.all();
    }
    Position position = compound.steps().getLast().position();
    context.binding().endChain(mark, links, position);
    return union(run, isDistinct, position);
  }

  BoundQuery operand(QueryBody body) {
    return QueryBinder.bind(QuerySyntax.of(body), context);
  }

  static void checkWidth(int first, int other, Position position) {
    if (first != other) {
      throw new SourceException(
          position, "these rows have " + other + " columns, but the first have " + first);
    }
  }

  private BoundQuery union(List<BoundQuery> queries, boolean isDistinct, Position position) {
    if (queries.size() == 1) {
      return queries.getFirst();
    }
    List<String> names = queries.getFirst().names();
    List<DataType> types = commonTypes(queries, position);
    List<Column> fields = context.binding().computedColumns(names, types);
    Relation all =
        new UnionAll(Lists.map(queries, query -> branch(query, types, position)), fields);
    return BoundQuery.of(isDistinct ? new Aggregate(all, fields, List.of()) : all, names, fields);
  }

  private BoundQuery setOperation(BoundQuery left, BoundQuery right, Compound.Step step) {
    List<DataType> types = commonTypes(List.of(left, right), step.position());
    Branch first = branch(left, types, step.position());
    SetOperation.Kind kind =
        step.operator() == Compound.Operator.EXCEPT
            ? SetOperation.Kind.EXCEPT
            : SetOperation.Kind.INTERSECT;
    return BoundQuery.of(
        new SetOperation(kind, step.all(), first, branch(right, types, step.position())),
        left.names(),
        first.fields());
  }

  static List<DataType> commonTypes(List<BoundQuery> queries, Position position) {
    return commonTypes(
        Lists.map(
            queries, q -> q.fields().stream().map(field -> field.operand(position)).toList()));
  }

  private static List<DataType> commonTypes(List<List<Operand>> rows) {
    return IntStream.range(0, rows.getFirst().size())
        .mapToObj(i ->
            Coercion.unify(
                    Lists.map(rows, row -> row.get(i)), "one column cannot hold both %s and %s")
                .getFirst()
                .type())
        .toList();
  }

  /** Returns a query's columns in exactly the given types. */
  Branch branch(BoundQuery query, List<DataType> types, Position position) {
    return branch(
        query.relation(),
        Lists.map(query.fields(), field -> field.operand(position)),
        types,
        new Scope(null));
  }

  private Branch branch(Relation rows, List<Operand> values, List<DataType> types, Scope scope) {
    Projection projection = new Projection(context.binding(), scope);
    List<Column> fields =
        IntStream.range(0, types.size())
            .mapToObj(i -> projection.columnFor(values.get(i).as(types.get(i)), "expr"))
            .toList();
    return new Branch(projection.over(rows), fields);
  }

  BoundQuery values(Values values) {
    Scope scope = new Scope(context.outer());
    ExpressionBinder binder = new ExpressionBinder(context, scope, Clause.plain("VALUES"));
    List<List<Operand>> rows = new ArrayList<>();
    for (List<Expression> row : values.rows()) {
      checkWidth(values.rows().getFirst().size(), row.size(), row.getFirst().position());
      rows.add(Lists.map(row, binder::operand));
    }
    List<DataType> types = commonTypes(rows);
    List<String> names =
        IntStream.rangeClosed(1, types.size()).mapToObj(i -> "column" + i).toList();
    List<Column> fields = context.binding().computedColumns(names, types);
    Relation relation =
        rows.stream().flatMap(List::stream).allMatch(Operand::isConstant)
            ? new ConstantRows(
                fields,
                Lists.map(
                    rows,
                    row ->
                        IntStream.range(0, row.size())
                            .mapToObj(i -> row.get(i).evaluateAs(types.get(i)))
                            .toList()))
            : new UnionAll(
                Lists.map(rows, row -> branch(ConstantRows.SINGLE, row, types, scope)), fields);
    return BoundQuery.of(relation, names, fields);
  }
}
