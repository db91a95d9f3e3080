package dev.iguazu.stress.query;

import java.util.List;

/** Makes calls of aggregates and window functions whose results do not depend on the plan. */
final class RandomCalls {
  private static final List<Form> EXTREMES = Form.lines("{min;max}($x)");
  private static final List<Form> COUNTS =
      Form.lines(
          """
          count(*)
          count({;;DISTINCT }{$i;$i;$s;$n})
          sum({;;DISTINCT }$i)
          """);
  private static final List<Form> DECIMAL_SUMS = Form.lines("sum({;DISTINCT }$n)");

  /** Doubles add exactly, and so in any order, while they are small and have few digits. */
  private static final List<Form> DOUBLE_SUMS =
      Form.lines("sum(CASE WHEN abs(#f) < 1000 THEN #f END)");

  private static final List<Form> TRUTHS = Form.lines("{bool_and;bool_or}($p)");
  private static final List<Form> LISTS =
      Form.lines("string_agg({;DISTINCT }(#s || ''), ',' ORDER BY (#s || ''){; DESC})");
  private static final List<Form> AVERAGES =
      Form.lines(
          """
          avg({;;DISTINCT }{$i;$n} % 1000)
          {stddev;stddev_pop;var_samp;var_pop}($i % 1000)
          """);
  private static final List<Form> RANKS = Form.lines("{rank;dense_rank}()");
  private static final List<Form> SHARES = Form.lines("{percent_rank;cume_dist}()");
  private static final List<Form> NUMBERINGS = Form.lines("{row_number();ntile({1;2;3})}");
  private static final List<Form> NEIGHBOURS = Form.lines("{lag;lead}($x{;, 2;, 0})");
  private static final List<Form> PICKS =
      Form.lines("{first_value($x);last_value($x);nth_value($x, 2)}");
  private static final String BOUNDS =
      " BETWEEN {{UNBOUNDED PRECEDING;1 PRECEDING;CURRENT ROW}"
          + " AND {CURRENT ROW;2 FOLLOWING;UNBOUNDED FOLLOWING};"
          + "2 PRECEDING AND 1 PRECEDING;1 FOLLOWING AND 3 FOLLOWING}";
  private static final String EXCLUSION = "{;; EXCLUDE {CURRENT ROW;GROUP;TIES}}";
  private static final List<Form> ROW_FRAMES = Form.lines(" ROWS" + BOUNDS + EXCLUSION);
  private static final List<Form> PEER_FRAMES = Form.lines("{; GROUPS" + BOUNDS + EXCLUSION + "}");
  private static final List<Form> RANGE_FRAMES = Form.lines(" RANGE" + BOUNDS + EXCLUSION);

  private final Generator generator;
  private final Dice dice;

  RandomCalls(Generator generator) {
    this.generator = generator;
    this.dice = generator.dice;
  }

  /** Its arguments read no outer column, which could make it an aggregate of the outer query. */
  String aggregate(ValueType type, Scope scope) {
    boolean isList = type == ValueType.TEXT && dice.chance(0.4);
    return narrowed(filtered(fill(isList ? LISTS : aggregates(type), type, scope), scope), type);
  }

  /** Returns an aggregate whose last digits each database rounds in its own way. */
  String average(Scope scope) {
    return filtered(fill(AVERAGES, ValueType.DOUBLE, scope), scope);
  }

  /** Returns a window function that gives the same to rows that tie in its order. */
  String windowOverPeers(ValueType type, Scope scope) {
    List<Field> keys = dice.some(1, 2, scope.own());
    if (type == ValueType.INTEGER && dice.chance(0.4)) {
      return fill(RANKS, type, scope) + over(scope, keys, "");
    }
    boolean hasDistances = Field.types(keys).equals(List.of(ValueType.INTEGER)) && dice.chance(0.5);
    return narrowed(
        windowAggregate(type, scope)
            + (dice.chance(0.25)
                ? over(scope, List.of(), "")
                : over(scope, keys, fill(hasDistances ? RANGE_FRAMES : PEER_FRAMES, type, scope))),
        type);
  }

  /**
   * Returns a window function that tells rows apart. It orders them by all columns in scope, so
   * only equal rows tie. Two such calls could still pair their results in several ways.
   */
  String windowOverRows(ValueType type, Scope scope) {
    if (dice.chance(0.4)) {
      List<Form> forms = type == ValueType.INTEGER && dice.chance(0.6) ? NUMBERINGS : NEIGHBOURS;
      return fill(forms, type, scope) + over(scope, scope.own(), "");
    }
    return narrowed(
        (dice.chance(0.5) ? fill(PICKS, type, scope) : windowAggregate(type, scope))
            + over(scope, scope.own(), fill(ROW_FRAMES, type, scope)),
        type);
  }

  /** Returns a window function that gives a fraction. */
  String share(Scope scope) {
    return fill(SHARES, ValueType.DOUBLE, scope) + over(scope, dice.some(1, 2, scope.own()), "");
  }

  /** A sum of bigints is a decimal in PostgreSQL, and would divide as one. */
  private static String narrowed(String call, ValueType type) {
    return type == ValueType.INTEGER && call.startsWith("sum") ? type.cast(call) : call;
  }

  private String windowAggregate(ValueType type, Scope scope) {
    String call = fill(aggregates(type), type, scope).replace("(DISTINCT ", "(");
    // PostgreSQL takes no aggregate in a FILTER.
    boolean readsAggregates = Field.list(scope.own()).contains("(");
    return readsAggregates ? call : filtered(call, scope);
  }

  private String over(Scope scope, List<Field> order, String frame) {
    List<Field> partition = dice.some(0, dice.chance(0.2) ? 2 : 1, scope.own());
    return " OVER ("
        + (partition.isEmpty() ? "" : "PARTITION BY " + Field.list(partition))
        + generator.selects.orderBy(order)
        + frame
        + ")";
  }

  private List<Form> aggregates(ValueType type) {
    return switch (type) {
      case BOOLEAN -> TRUTHS;
      case INTEGER -> dice.chance(0.7) ? COUNTS : EXTREMES;
      case DECIMAL -> dice.chance(0.6) ? DECIMAL_SUMS : EXTREMES;
      case DOUBLE -> dice.chance(0.5) ? DOUBLE_SUMS : EXTREMES;
      default -> EXTREMES;
    };
  }

  private String filtered(String call, Scope scope) {
    return dice.chance(0.12)
        ? call + " FILTER (WHERE " + generator.scalars.condition(scope.ownColumnsOnly()) + ")"
        : call;
  }

  private String fill(List<Form> forms, ValueType type, Scope scope) {
    return generator.scalars.oneOf(forms, type, scope.ownColumnsOnly());
  }
}
