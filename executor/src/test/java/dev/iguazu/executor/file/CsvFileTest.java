package dev.iguazu.executor.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.storage.StoredColumn;
import dev.iguazu.executor.storage.StoredTable;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFileTest {
  private static final Table ITEM =
      new Table(
          "item",
          List.of(
              new ColumnDefinition("id", DataType.SMALLINT, false),
              new ColumnDefinition("name", DataType.TEXT, true),
              new ColumnDefinition("price", DataType.decimal(5, 2), true),
              new ColumnDefinition("added", DataType.DATE, true)),
          List.of(),
          List.of());

  @TempDir Path folder;

  private TableFile file(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
    return item();
  }

  private TableFile item() {
    return new DataFolder(folder).find("item").orElseThrow();
  }

  private static List<Object> values(TableFile file, String column) {
    StoredTable table = file.read(ITEM, ITEM.columns(), 2);
    return IntStream.range(0, table.rowCount()).mapToObj(table.column(column)::value).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name,price,added\n1,name,1.5,\n2,\"\",,\n3,,2.500,2024-02-29\n",
        "1,name,1.5,\n2,\"\",,\n3,,2.500,2024-02-29 00:00:00",
        "\uFEFF\"Price\", ID ,more,added,NAME\r\n1.5,1,x,,name\r\n\r\n,2,x,,\"\"\r\n25e-1,3,x,,\r\n"
      })
  void readsTheSameRowsWithAnyHeaderOrNone(String text) throws IOException {
    TableFile file = file("Item.CSV", text);
    assertThat(values(file, "id")).containsExactly(1L, 2L, 3L);
    assertThat(values(file, "name")).containsExactly("name", "", null);
    assertThat(values(file, "price"))
        .containsExactly(new BigDecimal("1.50"), null, new BigDecimal("2.50"));
  }

  @Test
  void readsGzippedTabsAcrossBatches() throws IOException {
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("item.tsv.gz")))) {
      for (int i = 0; i < 70_000; i++) {
        out.write(("1\ta," + i + "\t\t\n").getBytes(UTF_8));
      }
    }
    assertThat(values(item(), "name"))
        .isEqualTo(IntStream.range(0, 70_000).mapToObj(i -> "a," + i).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      value = {
        "1,a,1,/x,b,2, => line 2, column \"id\"",
        "1,\"a/b\",1,/40000,b,2, => line 3, column \"id\"",
        "1,a,1,/,b,2, => line 2, column \"id\": NULL in a column that is declared NOT NULL",
        "1,a,1.005, => decimal(5,2) cannot hold \"1.005\" exactly",
        "1,a,1e-3, => cannot hold",
        "1,a,1000, => line 1, column \"price\"",
        "1,a,1,2024-01-01 12:00 => date cannot hold",
        "1,a,1,/2,b => line 2: the number of fields is 2, but on line 1 it is 4",
        "1,a,1 => table \"item\" has 4 columns",
        "id,title,price,added/1,a,1, => the header has no column \"name\"",
        "id,name,name,price,added => two columns named \"name\"",
        "id;name;price;added/1;a;1; => another separator",
        "1,a,1,/2,b,1,\"2024 => line 2",
      })
  void namesThePlaceAndCauseOfAnError(String lines, String message) throws IOException {
    TableFile file = file("item.csv", lines.replace('/', '\n'));
    assertThatThrownBy(() -> values(file, "id"))
        .isInstanceOf(IguazuException.class)
        .hasMessageContaining("item.csv")
        .hasMessageContaining(message);
  }

  @Test
  void refusesTextThatIsNotUtf8() throws IOException {
    Files.writeString(folder.resolve("item.csv"), "1,café,1,\n", ISO_8859_1);
    assertThatThrownBy(() -> values(item(), "name")).hasMessageContaining("not UTF-8");
  }

  @Test
  void convertsOnlyTheWantedColumns() throws IOException {
    StoredTable table = file("item.csv", "1,a,dear,\n").read(ITEM, ITEM.columns().subList(0, 1), 1);
    assertThat(table.columns()).containsOnlyKeys("id");
  }

  @Test
  void aBlankLineIsANullOnlyWhereThereIsOneColumn() throws IOException {
    TableFile file = file("item.csv", "n\n1\n\n2\n");
    Table table = new Table("item", file.describe(), List.of(), List.of());
    StoredColumn column = file.read(table, table.columns(), 1).column("n");
    assertThat(IntStream.range(0, column.size()).mapToObj(column::value))
        .containsExactly(1L, null, 2L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      value = {
        "1/-20//0 => bigint",
        "1/007 => text",
        "1/2/x => text",
        "1/\"\" => bigint",
        "5/ 9/.5 => decimal(2,1)",
        "NA/EU => text",
        "100/0.25 => decimal(5,2)",
        "9223372036854775807 => bigint",
        "9223372036854775808 => decimal(19,0)",
        "1.5/2e3 => double",
        "TRUE/false => boolean",
        "2024-02-29 => date",
        "2023-02-29 => text",
        "2024-02-29/2024-03-01T10:00:00.5 => timestamp",
        "2024-02-29/5 => text",
      })
  void infersATypeThatHoldsEveryRow(String lines, String type) throws IOException {
    ColumnDefinition column =
        file("item.csv", "Value\n" + lines.replace('/', '\n')).describe().getFirst();
    assertThat(column.name()).isEqualTo("Value");
    assertThat(column.type()).hasToString(type);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "a,1\nb,2",
        "a;b\n1;2",
        "a|b",
        "Title,,\na,b,c",
        "Title\na,b",
        "a,a",
        "a\n1\nNA"
      })
  void doesNotGuessTheColumnsOfAnUnclearFile(String text) throws IOException {
    assertThatThrownBy(file("item.csv", text)::describe)
        .isInstanceOf(IguazuException.class)
        .hasMessageContaining("item.csv");
  }

  @Test
  void refusesTwoFilesForOneTable() throws IOException {
    file("item.csv", "a");
    assertThatThrownBy(() -> file("ITEM.tsv", "a")).hasMessageContaining("more than one file");
  }

  @Test
  void doesNotGuessWhetherALineOfTextIsAHeader() throws IOException {
    Table names =
        new Table(
            "item",
            List.of(new ColumnDefinition("name", DataType.TEXT, true)),
            List.of(),
            List.of());
    TableFile file = file("item.csv", "Full name\nAnn");
    assertThatThrownBy(() -> file.read(names, names.columns(), 1))
        .hasMessageContaining("a header or a row");
  }
}
