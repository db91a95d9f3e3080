package dev.iguazu.sql.binder;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.function.UserFunction;
import dev.iguazu.algebra.function.WrittenCall;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one clause, and lowers SQL's many forms to the algebra's few. */
final class ExpressionBinder {
  private final Context context;
  private final Binding binding;
  private final Scope scope;
  private final Clause clause;

  ExpressionBinder(Context context, Scope scope, Clause clause) {
    this.context = context;
    this.binding = context.binding();
    this.scope = scope;
    this.clause = clause;
  }

  Scope scope() {
    return scope;
  }

  boolean keepsWrittenForms() {
    return binding.keepsWrittenForms();
  }

  Scalar bind(Expression expression) {
    binding.enter(expression);
    Scalar scalar =
        switch (expression) {
          case Expression.ColumnReference reference -> scope.resolve(reference);
          case Expression.Comparing e when e.left() instanceof Expression.Row ->
              subqueries().compareRows(e.operator(), e.left(), e.right(), e.position());
          case Expression.In in when in.operand() instanceof Expression.Row ->
              Or.of(
                  in.values().stream()
                      .map(row ->
                          subqueries()
                              .compareRows(
                                  Comparison.Operator.EQUAL, in.operand(), row, in.position()))
                      .toList());
          case Expression.IsNull(Expression.Row row, Position unused) ->
              And.of(row.values().stream().<Scalar>map(value -> new IsNull(bind(value))).toList());
          case Expression.Parameter parameter -> binding.parameters().valueOf(parameter);
          case Expression.Row row ->
              throw new SourceException(row.position(), "a row as a value is not supported");
          case Expression.Default(Position position) ->
              throw new SourceException(
                  position, "DEFAULT can only be a whole value of INSERT or UPDATE");
          case Expression.Subquery subquery -> subqueries().scalar(subquery);
          case Expression.Exists exists -> subqueries().exists(exists);
          case Expression.Quantified test -> subqueries().quantified(test);
          case Expression.Comparing e ->
              compare(e.operator(), operand(e.left()), operand(e.right()));
          case Expression.Junction junction -> junction(junction);
          case Expression.Calculation e ->
              written(
                  WrittenCall.Form.OPERATOR,
                  e.operator().symbol(),
                  List.of(operand(e.left()), operand(e.right())),
                  sides ->
                      Calculations.of(
                          e.operator(), sides.getFirst(), sides.getLast(), e.position()));
          case Expression.Not not -> new Not(condition(not.operand(), "NOT"));
          case Expression.IsNull isNull -> new IsNull(bind(isNull.operand()));
          case Expression.Is is -> is(is);
          case Expression.Between between -> between(between);
          case Expression.In in -> in(in);
          case Expression.Like like -> like(like);
          case Expression.Case choice -> choice(choice);
          case Expression.Cast cast -> cast(cast);
          case Expression.Call call -> call(call, call.function().text());
          case Expression.Sign sign
              when !(sign.negative() && sign.operand() instanceof Expression.Numeral) ->
              signed(sign);
          default -> requireNonNull(Literals.of(expression));
        };
    binding.leave();
    return scalar;
  }

  private Scalar written(
      WrittenCall.Form form,
      String name,
      List<Operand> operands,
      Function<List<Operand>, Scalar> binder) {
    return binding.keepsWrittenForms()
        ? AsWritten.bind(form, name, operands, binder)
        : binder.apply(operands);
  }

  private Scalar compare(Comparison.Operator operator, Operand left, Operand right) {
    List<Operand> sides =
        binding.keepsWrittenForms() ? AsWritten.comparands(left, right) : List.of(left, right);
    return Coercion.compare(operator, sides.getFirst(), sides.getLast());
  }

  private Scalar cast(Expression.Cast cast) {
    return written(
        WrittenCall.Form.CAST,
        TypeNames.spelling(cast.type()),
        List.of(operand(cast.operand())),
        only -> TypeNames.cast(only.getFirst(), cast.type(), cast.position()));
  }

  private Scalar signed(Expression.Sign sign) {
    Operand operand = operand(sign.operand());
    return sign.negative()
        ? written(
            WrittenCall.Form.NEGATION,
            "-",
            List.of(operand),
            only -> Calculations.signed(true, only.getFirst(), sign.position()))
        : Calculations.signed(false, operand, sign.position());
  }

  Operand operand(Expression expression) {
    boolean untyped =
        expression instanceof Expression.Text
            || expression instanceof Expression.Null
            || (expression instanceof Expression.Parameter parameter
                && binding.parameters().isUntyped(parameter));
    return new Operand(bind(expression), untyped, expression.position());
  }

  /** Binds an expression that {@code user} needs to be boolean. */
  Scalar condition(Expression expression, String user) {
    return operand(expression).require(DataType.BOOLEAN, user);
  }

  List<Scalar> conjuncts(@Nullable Expression condition, String clause) {
    return condition == null ? List.of() : And.conjuncts(condition(condition, clause));
  }

  /** Binds a call, and suggests a name for the column of its result. */
  Scalar call(Expression.Call call, String name) {
    String function = call.function().text();
    if (call.over() != null) {
      return clause.windowsFor(call).bind(call, call.over(), name);
    }
    if (AggregateSignature.isAggregate(call)) {
      ExpressionBinder around = context.around();
      return around != null && readsOnlyOuterColumns(call)
          ? around.call(call, name)
          : clause.groupingFor(call).bind(call, name);
    }
    if (Windows.needsWindow(call)) {
      throw new SourceException(call.position(), function + " needs OVER");
    }
    if (call.star() || call.distinct() || call.filter() != null || !call.order().isEmpty()) {
      throw new SourceException(call.position(), "the aggregate " + function + " is not supported");
    }
    if (function.equals("grouping")) {
      ExpressionBinder around = context.around();
      return around != null && readsOnlyOuterColumns(call)
          ? around.call(call, name)
          : clause.groupingFor(call).bindSetTest(call);
    }
    if (function.equals(SeriesCall.NAME)) {
      ExpressionBinder inside =
          new ExpressionBinder(context, scope, clause.withoutSeries("another " + function));
      return clause.seriesFor(call).add(SeriesCall.of(call.arguments(), inside, call.position()));
    }
    List<UserFunction> users = binding.functions(function);
    Literal time =
        call.arguments().isEmpty() && users.isEmpty() ? binding.readClock(function) : null;
    List<Operand> arguments = Lists.map(call.arguments(), this::operand);
    return users.isEmpty()
        ? written(
            WrittenCall.Form.FUNCTION,
            function,
            arguments,
            given -> time != null ? time : Functions.bind(function, given, call.position()))
        : Functions.bind(function, users, arguments, call.position());
  }

  /** Such an aggregate is one of the outer query's, and a constant to this query. */
  private boolean readsOnlyOuterColumns(Expression.Call call) {
    ExpressionBinder inside = new ExpressionBinder(context, scope, Clause.IN_AGGREGATE);
    List<Scalar> operands =
        new ArrayList<>(
            AggregateSignature.isAggregate(call)
                ? AggregateSignature.of(call, inside).arguments()
                : Lists.map(call.arguments(), inside::bind));
    call.order().forEach(key -> operands.add(inside.bind(key.key())));
    ColumnSet read = ColumnSet.readBy(operands);
    return !read.isEmpty() && Lists.all(read, scope::isOuter);
  }

  private Subqueries subqueries() {
    return new Subqueries(context.inside(this), this);
  }

  private Scalar junction(Expression.Junction junction) {
    List<Scalar> operands = new ArrayList<>(junction.operands().size());
    for (Expression expression : junction.operands()) {
      Scalar operand = condition(expression, junction.and() ? "AND" : "OR");
      if (junction.and() ? operand instanceof And : operand instanceof Or) {
        operands.addAll(operand.operands());
      } else {
        operands.add(operand);
      }
    }
    return junction.and() ? new And(operands) : new Or(operands);
  }

  private Scalar is(Expression.Is is) {
    Scalar operand = condition(is.operand(), "IS");
    Boolean truth = is.truth();
    if (truth == null) {
      return new IsNull(operand);
    }
    return new Case(
        List.of(new Case.Branch(truth ? operand : new Not(operand), Literal.TRUE)), Literal.FALSE);
  }

  // Where an operand is compared several times it is bound anew for each, so that each counts
  // towards the statement's size.

  private Scalar between(Expression.Between between) {
    return new And(
        List.of(
            Coercion.compare(
                Comparison.Operator.GREATER_OR_EQUAL,
                operand(between.operand()),
                operand(between.low())),
            Coercion.compare(
                Comparison.Operator.LESS_OR_EQUAL,
                operand(between.operand()),
                operand(between.high()))));
  }

  private Scalar in(Expression.In in) {
    List<Operand> all = new ArrayList<>(in.values().size() + 1);
    all.add(operand(in.operand()));
    boolean constant = true;
    for (Expression value : in.values()) {
      all.add(operand(value));
      constant &= all.getLast().scalar() instanceof Literal;
    }
    List<Scalar> converted =
        constant && Coercion.haveRoomTogether(all) ? Coercion.comparable(all) : null;
    if (converted != null
        && Lists.all(converted.subList(1, converted.size()), Literal.class::isInstance)) {
      List<Literal> values = new ArrayList<>(in.values().size());
      for (int i = 1; i < converted.size(); i++) {
        values.add((Literal) converted.get(i));
      }
      return new InList(converted.getFirst(), values);
    }
    List<Scalar> tests = new ArrayList<>(in.values().size());
    for (int i = 1; i < all.size(); i++) {
      tests.add(
          Coercion.compare(
              Comparison.Operator.EQUAL,
              i == 1 ? all.getFirst() : operand(in.operand()),
              all.get(i)));
    }
    return Or.of(tests);
  }

  private Scalar like(Expression.Like like) {
    Scalar text = operand(like.operand()).require(DataType.TEXT, "LIKE");
    Scalar pattern = operand(like.pattern()).require(DataType.TEXT, "LIKE");
    Expression escape = like.escape();
    if (escape == null) {
      return new Like(text, pattern, "\\");
    }
    if (!(escape instanceof Expression.Text(String character, Position unused))
        || character.codePointCount(0, character.length()) > 1) {
      throw new SourceException(
          escape.position(), "ESCAPE needs a quoted character, or '' for none");
    }
    return new Like(text, pattern, character);
  }

  private Scalar choice(Expression.Case choice) {
    Expression subject = choice.operand();
    List<Scalar> conditions = new ArrayList<>();
    List<Operand> results = new ArrayList<>();
    for (Expression.When when : choice.branches()) {
      conditions.add(
          subject == null
              ? condition(when.test(), "WHEN")
              : Coercion.compare(
                  Comparison.Operator.EQUAL,
                  operand(subject).typedLike(DataType.TEXT),
                  operand(when.test())));
      results.add(operand(when.result()));
    }
    results.add(operand(choice.otherwise()));
    List<Scalar> unified =
        Coercion.unify(
            binding.keepsWrittenForms()
                ? Lists.map(results, result -> AsWritten.result(result, results))
                : results,
            "CASE cannot give both %s and %s");
    List<Case.Branch> branches = new ArrayList<>();
    for (int i = 0; i < conditions.size(); i++) {
      branches.add(new Case.Branch(conditions.get(i), unified.get(i)));
    }
    return new Case(branches, unified.getLast());
  }
}
