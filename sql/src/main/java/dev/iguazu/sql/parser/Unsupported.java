package dev.iguazu.sql.parser;

import dev.iguazu.sql.syntax.Name;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * SQL that the grammar lacks, by the place where it may stand, so that it is refused by name. An
 * entry is the one or two tokens that begin a construct, then its name if that is not just them.
 */
final class Unsupported {
  static final Unsupported STATEMENT =
      new Unsupported(
          "WITH",
          "VALUES",
          "TABLE",
          "INSERT",
          "UPDATE",
          "DELETE",
          "MERGE",
          "DROP",
          "TRUNCATE",
          "COPY",
          "EXPLAIN",
          "ANALYZE",
          "VACUUM",
          "SET",
          "RESET",
          "SHOW",
          "BEGIN",
          "START",
          "COMMIT",
          "ROLLBACK",
          "PREPARE",
          "EXECUTE",
          "CALL",
          "COMMENT",
          "GRANT",
          "REVOKE",
          "(: a query in parentheses");
  static final Unsupported SELECT_LIST = new Unsupported("DISTINCT: SELECT DISTINCT");
  static final Unsupported AFTER_SELECT =
      new Unsupported("UNION", "INTERSECT", "EXCEPT", "WINDOW", "INTO: SELECT INTO");
  static final Unsupported AFTER_QUERY = new Unsupported("FOR: a locking clause", "WITH TIES");
  static final Unsupported GROUPING_KEY =
      new Unsupported(
          "ROLLUP (: ROLLUP",
          "CUBE (: CUBE",
          "GROUPING SETS",
          "( ): an empty grouping set",
          "ALL: GROUP BY ALL",
          "DISTINCT: GROUP BY DISTINCT");
  static final Unsupported SORT_DIRECTION = new Unsupported("USING: ORDER BY ... USING");

  static final Unsupported TABLE = new Unsupported("LATERAL", "ONLY");
  static final Unsupported QUALIFIER = new Unsupported(".: a name qualified by a schema");
  static final Unsupported AFTER_TABLE_NAME = new Unsupported("(: a function in FROM");
  static final Unsupported AFTER_ALIAS = new Unsupported("(: a list of column aliases");
  static final Unsupported AFTER_TABLE =
      new Unsupported(
          "LEFT: LEFT JOIN",
          "RIGHT: RIGHT JOIN",
          "FULL: FULL JOIN",
          "NATURAL: NATURAL JOIN",
          "USING: JOIN ... USING",
          "SEMI JOIN",
          "ANTI JOIN",
          "ASOF JOIN",
          "TABLESAMPLE");

  static final Unsupported PARENTHESIS =
      new Unsupported(
          "SELECT: a subquery", "WITH: a subquery", "TABLE: a subquery", "VALUES (: VALUES");
  static final Unsupported AFTER_PARENTHESIZED = new Unsupported(",: a row constructor");
  static final Unsupported OPERAND =
      new Unsupported(
          "EXISTS (: EXISTS",
          "ANY",
          "SOME",
          "ALL",
          "ARRAY",
          "ROW (: a row constructor",
          "?: a parameter",
          "SYMMETRIC: BETWEEN SYMMETRIC",
          "ASYMMETRIC: BETWEEN ASYMMETRIC",
          "INTERVAL ': INTERVAL",
          "INTERVAL 0: INTERVAL",
          "CURRENT_DATE",
          "CURRENT_TIME",
          "CURRENT_TIMESTAMP",
          "LOCALTIME",
          "LOCALTIMESTAMP",
          "EXTRACT (: the function extract",
          "SUBSTRING (: the function substring",
          "POSITION (: the function position",
          "OVERLAY (: the function overlay",
          "TRIM (: the function trim",
          "LEFT (: the function left",
          "RIGHT (: the function right",
          "TRY_CAST (: TRY_CAST");
  static final Unsupported OPERATOR =
      new Unsupported(
          "ILIKE",
          "SIMILAR: SIMILAR TO",
          "COLLATE",
          "OVERLAPS",
          "AT TIME: AT TIME ZONE",
          "[: a subscript");
  static final Unsupported TEST = new Unsupported("DISTINCT: IS DISTINCT FROM");
  static final Unsupported ARGUMENTS =
      new Unsupported("DISTINCT: DISTINCT in an aggregate", "ORDER: ORDER BY in an aggregate");
  static final Unsupported AFTER_CALL =
      new Unsupported("OVER: a window function", "FILTER (: FILTER", "WITHIN GROUP");
  static final Unsupported AFTER_TYPE =
      new Unsupported(
          "WITH TIME: a type WITH TIME ZONE", "[: an array type", "ARRAY: an array type");

  /** What CREATE makes, where that takes more than one word to say. */
  static final Unsupported OBJECT =
      new Unsupported(
          "OR REPLACE",
          "UNIQUE INDEX",
          "MATERIALIZED VIEW",
          "TEMP TABLE",
          "TEMPORARY TABLE",
          "UNLOGGED TABLE");

  static final Unsupported TABLE_OPTION =
      new Unsupported(
          "AS: CREATE TABLE AS",
          "INHERITS",
          "PARTITION",
          "TABLESPACE",
          "WITH: a storage parameter");
  static final Unsupported TABLE_CONSTRAINT =
      new Unsupported(
          "CHECK",
          "LIKE: CREATE TABLE ... LIKE",
          "EXCLUDE USING",
          "UNIQUE NULLS",
          "COLUMN: ALTER TABLE ... ADD COLUMN");
  static final Unsupported COLUMN_CONSTRAINT =
      new Unsupported(
          "CHECK",
          "DEFAULT",
          "GENERATED",
          "COLLATE",
          "UNIQUE NULLS",
          "ON DELETE",
          "ON UPDATE",
          "MATCH",
          "DEFERRABLE",
          "NOT DEFERRABLE",
          "INITIALLY",
          "NOT VALID",
          "NOT ENFORCED",
          "INCLUDE");
  static final Unsupported ALTERATION =
      new Unsupported(
          "IF EXISTS: ALTER TABLE IF EXISTS",
          "DROP: ALTER TABLE ... DROP",
          "ALTER: ALTER TABLE ... ALTER",
          "RENAME: ALTER TABLE ... RENAME",
          "SET: ALTER TABLE ... SET",
          "OWNER TO: ALTER TABLE ... OWNER TO");

  /** Names by first token, then by second token, which is empty where any will do. */
  private final Map<String, Map<String, String>> names = new HashMap<>();

  private Unsupported(String... entries) {
    for (String entry : entries) {
      String[] tokensAndName = entry.split(": ", 2);
      String[] tokens = Name.fold(tokensAndName[0]).split(" ", 2);
      names
          .computeIfAbsent(tokens[0], first -> new HashMap<>())
          .put(tokens.length == 1 ? "" : tokens[1], tokensAndName[tokensAndName.length - 1]);
    }
  }

  boolean mayBeginWith(Token first) {
    return names.containsKey(spelling(first));
  }

  /** Returns the name of the construct that the tokens begin, if they begin one. */
  @Nullable String find(Token first, Token second) {
    Map<String, String> bySecond = names.getOrDefault(spelling(first), Map.of());
    return bySecond.getOrDefault(spelling(second), bySecond.get(""));
  }

  /** In the entries, one character stands for any string, quoted name or number. */
  private static String spelling(Token token) {
    return switch (token.kind) {
      case GrammarConstants.STRING -> "'";
      case GrammarConstants.QUOTED_NAME -> "\"";
      case GrammarConstants.NUMBER -> "0";
      default -> token.image;
    };
  }
}
