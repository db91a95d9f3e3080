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
          "MERGE",
          "COPY",
          "PRAGMA",
          "ANALYZE",
          "VACUUM",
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
          "REVOKE");
  static final Unsupported AFTER_WITH = new Unsupported("SEARCH", "CYCLE");
  static final Unsupported COMMON_TABLE =
      new Unsupported(
          "INSERT: INSERT as a common table",
          "UPDATE: UPDATE as a common table",
          "DELETE: DELETE as a common table");
  static final Unsupported SET_OPERAND = new Unsupported("BY NAME", "CORRESPONDING");
  static final Unsupported AFTER_SELECT = new Unsupported("QUALIFY", "INTO: SELECT INTO");
  static final Unsupported AFTER_QUERY =
      new Unsupported("FOR: a locking clause", "WITH TIES", "WITH NO: WITH NO DATA");
  static final Unsupported GROUPING_KEY =
      new Unsupported("ALL: GROUP BY ALL", "DISTINCT: GROUP BY DISTINCT");
  static final Unsupported SORT_KEY = new Unsupported("ALL: ORDER BY ALL");
  static final Unsupported SORT_DIRECTION = new Unsupported("USING: ORDER BY ... USING");

  static final Unsupported TABLE = new Unsupported("ONLY");
  static final Unsupported QUALIFIER = new Unsupported(".: a name qualified by a schema");
  static final Unsupported AFTER_TABLE =
      new Unsupported(
          "SEMI JOIN",
          "ANTI JOIN",
          "ASOF JOIN",
          "ASOF LEFT: ASOF JOIN",
          "POSITIONAL JOIN",
          "TABLESAMPLE",
          "QUALIFY",
          "WITH ORDINALITY");

  static final Unsupported OPERAND =
      new Unsupported(
          "ANY: ANY without a comparison",
          "SOME: SOME without a comparison",
          "ALL: ALL without a comparison",
          "[: an array",
          "ARRAY",
          "SYMMETRIC: BETWEEN SYMMETRIC",
          "ASYMMETRIC: BETWEEN ASYMMETRIC",
          "INTERVAL (: an interval of a computed length",
          "CURRENT_TIME",
          "LOCALTIME",
          "OVERLAY (: the function overlay",
          "TRY_CAST (: TRY_CAST");
  static final Unsupported OPERATOR =
      new Unsupported(
          "SIMILAR: SIMILAR TO", "COLLATE", "OVERLAPS", "AT TIME: AT TIME ZONE", "[: a subscript");
  static final Unsupported AFTER_CALL =
      new Unsupported("WITHIN GROUP", "IGNORE NULLS", "RESPECT NULLS");
  static final Unsupported AFTER_TYPE =
      new Unsupported(
          "WITH TIME: a type WITH TIME ZONE", "[: an array type", "ARRAY: an array type");

  static final Unsupported INSERTION =
      new Unsupported("OR: INSERT OR", "DEFAULT VALUES", "OVERRIDING", "BY NAME");
  static final Unsupported CHANGE = new Unsupported("(: SET of a list of columns");
  static final Unsupported AFTER_CHANGE = new Unsupported("RETURNING", "ON CONFLICT");
  static final Unsupported TRUNCATION =
      new Unsupported(
          ",: TRUNCATE of several tables", "CASCADE: TRUNCATE ... CASCADE", "RESTART IDENTITY");
  static final Unsupported EXPLANATION =
      new Unsupported(
          "VERBOSE: EXPLAIN VERBOSE",
          "INSERT: EXPLAIN INSERT",
          "UPDATE: EXPLAIN UPDATE",
          "DELETE: EXPLAIN DELETE",
          "CREATE: EXPLAIN CREATE");

  /** What CREATE makes, where that takes more than one word to say. */
  static final Unsupported OBJECT =
      new Unsupported("MATERIALIZED VIEW", "RECURSIVE VIEW", "UNLOGGED TABLE");

  static final Unsupported INDEX_OPTION =
      new Unsupported("USING: an index method", "WHERE: a partial index", "INCLUDE (: INCLUDE");
  static final Unsupported INDEX_COLUMN =
      new Unsupported("(: an index on an expression", "COLLATE");
  static final Unsupported TABLE_OPTION =
      new Unsupported(
          "INHERITS",
          "PARTITION BY: a partition of a partition",
          "TABLESPACE",
          "WITH: a storage parameter");
  static final Unsupported PARTITIONING = new Unsupported("HASH: partitioning by hash");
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
