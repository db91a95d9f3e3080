package dev.iguazu.postgres;

import dev.iguazu.algebra.catalog.ForeignKey;
import dev.iguazu.algebra.catalog.Index;
import dev.iguazu.algebra.catalog.Key;
import dev.iguazu.algebra.catalog.Partition;
import dev.iguazu.algebra.catalog.Partitioning;
import dev.iguazu.algebra.type.ForeignType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Reads the definitions of all tables and views. A constraint counts only if it holds for every row
 * at all times, as the optimizer may drop a join or a test on the strength of it.
 */
final class SystemCatalogs {
  /** A view is read through only where its reader could read its tables, and see the same rows. */
  private static final String RELATIONS =
      """
      SELECT c.oid, n.nspname, c.relname, pg_table_is_visible(c.oid) AS visible, c.relrowsecurity,
        c.relkind = 'v' AS is_view,
        CASE WHEN c.relkind IN ('r', 'm') AND NOT c.relhassubclass THEN c.reltuples ELSE -1 END AS counted_rows,
        has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
          AND c.relispopulated AS readable,
        c.relkind = 'p' OR (c.relkind IN ('r', 'm') AND NOT c.relhassubclass) AS keeps_constraints,
        CASE WHEN c.relkind = 'v' AND coalesce(c.reloptions::text, '') NOT LIKE '%security_barrier%'
          AND NOT EXISTS (
            SELECT FROM pg_rewrite w
            JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = w.oid
            LEFT JOIN pg_class t ON d.refclassid = 'pg_class'::regclass AND t.oid = d.refobjid
            WHERE w.ev_class = c.oid AND (t.relrowsecurity OR NOT has_table_privilege(t.oid, 'SELECT')
              OR NOT has_schema_privilege(t.relnamespace, 'USAGE')))
          THEN pg_get_viewdef(c.oid) END AS definition
      FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
      WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
      ORDER BY c.oid
      """;

  private static final String COLUMNS =
      """
      SELECT a.attrelid AS oid, a.attname,
        CASE t.typtype WHEN 'd' THEN format_type(t.typbasetype, t.typtypmod)
          ELSE format_type(a.atttypid, a.atttypmod) END AS type,
        a.attnotnull AND NOT EXISTS (
          SELECT FROM pg_constraint k
          WHERE k.conrelid = a.attrelid AND k.contype = 'n' AND k.conkey[1] = a.attnum AND NOT k.convalidated
        ) AS not_null,
        CASE WHEN NOT o.collisdeterministic THEN 'LOOSE' WHEN t.typtype = 'e' THEN 'STRICT' END AS equality,
        CASE WHEN o.collname <> 'default' THEN o.oid::regcollation::text ELSE '' END AS collation
      FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid LEFT JOIN pg_collation o ON o.oid = a.attcollation
      WHERE a.attnum > 0 AND NOT a.attisdropped
      ORDER BY a.attrelid, a.attnum
      """;

  private static final String INDEXES =
      """
      SELECT i.indrelid AS oid, c.relname, i.indisunique AND i.indimmediate AS is_key, i.indisprimary,
        %s AS columns
      FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid JOIN pg_am m ON m.oid = c.relam
      WHERE i.indisvalid AND i.indpred IS NULL AND i.indexprs IS NULL AND m.amname IN ('btree', 'hash')
      ORDER BY i.indexrelid
      """
          .formatted(namesOf("(i.indkey::int2[])[0:i.indnkeyatts - 1]", "i.indrelid"));

  /**
   * One that refers to a partitioned table has a part for each partition, which holds for no row.
   */
  private static final String FOREIGN_KEYS =
      """
      SELECT k.conrelid AS oid, k.confrelid, %s AS columns, %s AS referenced
      FROM pg_constraint k
      WHERE k.contype = 'f' AND k.convalidated AND k.conparentid = 0
      ORDER BY k.oid
      """
          .formatted(namesOf("k.conkey", "k.conrelid"), namesOf("k.confkey", "k.confrelid"));

  private static final String PARTITIONS =
      """
      SELECT p.partrelid AS oid, h.inhrelid, pg_get_expr(c.relpartbound, c.oid) AS bound, a.attname,
        CASE p.partstrat WHEN 'r' THEN 'RANGE' WHEN 'l' THEN 'LIST' END AS method
      FROM pg_partitioned_table p JOIN pg_inherits h ON h.inhparent = p.partrelid JOIN pg_class c ON c.oid = h.inhrelid
      LEFT JOIN pg_attribute a ON a.attrelid = p.partrelid AND a.attnum = p.partattrs[0] AND p.partnatts = 1
      ORDER BY h.inhrelid
      """;

  private interface Detail {
    void add(RelationDraft relation, ResultSet row) throws SQLException;
  }

  private final Statement statement;
  private final Map<Long, RelationDraft> relations = new LinkedHashMap<>();

  private SystemCatalogs(Statement statement) {
    this.statement = statement;
  }

  private static String namesOf(String numbers, String table) {
    return ("ARRAY(SELECT a.attname::text FROM unnest(%s) WITH ORDINALITY AS u(number, place)"
            + " JOIN pg_attribute a ON a.attrelid = %s AND a.attnum = u.number ORDER BY u.place)")
        .formatted(numbers, table);
  }

  /** Returns the tables and views in the order of their creation. */
  static List<RelationDraft> read(Statement statement) throws SQLException {
    SystemCatalogs catalogs = new SystemCatalogs(statement);
    statement.execute("SET jit = off; SET standard_conforming_strings = on");
    PostgresDatabase.forEachRow(
        statement,
        RELATIONS,
        row -> catalogs.relations.put(row.getLong("oid"), new RelationDraft(row)));
    catalogs.addAll(COLUMNS, SystemCatalogs::addColumn);
    catalogs.addAll(INDEXES, SystemCatalogs::addIndex);
    catalogs.addAll(FOREIGN_KEYS, catalogs::addForeignKey);
    catalogs.addAll(PARTITIONS, catalogs::addPartition);
    return List.copyOf(catalogs.relations.values());
  }

  private void addAll(String query, Detail detail) throws SQLException {
    PostgresDatabase.forEachRow(
        statement,
        query,
        row -> {
          RelationDraft relation = relations.get(row.getLong("oid"));
          if (relation != null) {
            detail.add(relation, row);
          }
        });
  }

  private static void addColumn(RelationDraft table, ResultSet row) throws SQLException {
    String equality = row.getString("equality");
    table.columns.add(
        ColumnTypes.define(
            row.getString("attname"),
            row.getString("type"),
            !(table.keepsConstraints && row.getBoolean("not_null")),
            equality == null ? null : ForeignType.Equality.valueOf(equality),
            row.getString("collation")));
  }

  private static void addIndex(RelationDraft table, ResultSet row) throws SQLException {
    List<String> columns = PostgresDatabase.texts(row, "columns").stream().distinct().toList();
    boolean isKey = table.keepsConstraints && row.getBoolean("is_key");
    table.indexes.add(new Index(row.getString("relname"), columns, isKey));
    if (isKey) {
      table.keys.add(new Key(columns, row.getBoolean("indisprimary")));
    }
  }

  private void addForeignKey(RelationDraft table, ResultSet row) throws SQLException {
    RelationDraft parent = relations.get(row.getLong("confrelid"));
    if (parent != null && table.keepsConstraints && parent.keepsConstraints && !parent.hidesRows) {
      table.foreignKeys.add(
          new ForeignKey(
              PostgresDatabase.texts(row, "columns"),
              parent.name,
              PostgresDatabase.texts(row, "referenced")));
    }
  }

  /** Partitions by hash, by an expression or by several columns are not described. */
  private void addPartition(RelationDraft table, ResultSet row) throws SQLException {
    RelationDraft child = relations.get(row.getLong("inhrelid"));
    String column = row.getString("attname");
    String method = row.getString("method");
    if (child == null) {
      return;
    }
    table.partitions.add(child);
    if (column != null && method != null) {
      Partitioning known =
          Objects.requireNonNullElse(
              table.partitioning,
              new Partitioning(Partitioning.Method.valueOf(method), List.of(column), List.of()));
      table.partitioning =
          known.with(
              new Partition(
                  child.name,
                  List.of(PartitionBound.parse(row.getString("bound"), table.column(column)))));
    }
  }
}
