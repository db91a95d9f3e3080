package dev.iguazu.sql;

import static dev.iguazu.sql.Fixtures.SCHEMA;
import static dev.iguazu.sql.Fixtures.define;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.ForeignKey;
import dev.iguazu.algebra.catalog.Key;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.ForeignType;
import java.util.List;
import org.junit.jupiter.api.Test;

class DefinitionsTest {
  @Test
  void declaresColumnsAndKeys() {
    Table table =
        define(
                """
                CREATE TABLE Node (
                  parent bigint CONSTRAINT up REFERENCES node, id int, n serial, name character varying(5) NULL UNIQUE,
                  price numeric(7,2) NOT NULL, seen timestamp(3) without time zone, PRIMARY KEY (id));
                CREATE TABLE IF NOT EXISTS node (other int);
                """)
            .table("node")
            .orElseThrow();
    assertThat(table.columns())
        .containsExactly(
            new ColumnDefinition("parent", DataType.BIGINT, true),
            new ColumnDefinition("id", DataType.INTEGER, false),
            new ColumnDefinition("n", DataType.INTEGER, false),
            new ColumnDefinition(
                "name", DataType.TEXT, true, ForeignType.named("character varying(5)")),
            new ColumnDefinition("price", DataType.decimal(7, 2), false),
            new ColumnDefinition(
                "seen", DataType.TIMESTAMP, true, ForeignType.named("timestamp(3)")));
    assertThat(table.keys())
        .containsExactly(new Key(List.of("name"), false), new Key(List.of("id"), true));
    assertThat(table.foreignKeys())
        .containsExactly(new ForeignKey(List.of("parent"), "node", List.of("id")));
  }

  @Test
  void alterTableChangesOnlyItsTable() {
    String sql =
        "ALTER TABLE ONLY mixed ADD PRIMARY KEY (userid), ADD CONSTRAINT f FOREIGN KEY (\"AB\") REFERENCES t (id)";
    Schema after = ((Statement.SchemaChange) Sql.bind(SourceText.of("q", sql), SCHEMA)).after();
    Table table = after.table("Mixed").orElseThrow();
    assertThat(table.keys()).containsExactly(new Key(List.of("UserId"), true));
    assertThat(table.columns().getFirst().nullable()).isFalse();
    assertThat(table.foreignKeys())
        .containsExactly(new ForeignKey(List.of("AB"), "t", List.of("id")));
    assertThat(after.table("t")).isEqualTo(SCHEMA.table("t"));
  }

  @Test
  void aSchemaHoldsNoQueries() {
    assertThatThrownBy(() -> define("CREATE TABLE a (b int);\n SELECT 1"))
        .hasMessage("ddl:2:2: a schema holds definitions, not queries, rows or settings");
  }
}
