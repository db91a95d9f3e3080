package dev.iguazu.sql.export;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.catalog.QualifiedName;
import dev.iguazu.algebra.logical.Buffer;
import dev.iguazu.algebra.physical.PhysicalOperator.GenerateSeries;
import dev.iguazu.algebra.physical.PhysicalOperator.ListRows;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Makes the blocks that read one table: a stored one, a buffer, a list of rows or other blocks. */
final class Tables {
  private final Translation translation;
  private final Dialect dialect;
  private final Aliases aliases = new Aliases();
  private final Aliases bufferNames = new Aliases();
  private final Map<Buffer, String> buffers = new HashMap<>();
  private final IdentityHashMap<PlanNode, String> aliasOfScan = new IdentityHashMap<>();

  Tables(PlanNode plan, Translation translation) {
    this.translation = translation;
    this.dialect = translation.dialect();
    for (PlanNode node : plan.nodes()) {
      if (node.operator() instanceof TableScan scan) {
        bufferNames.reserve(scan.table().name());
        aliasOfScan.put(node, aliases.fresh(scan.alias()));
      }
    }
  }

  String aliasOf(PlanNode scan) {
    return requireNonNull(aliasOfScan.get(scan));
  }

  Block scan(PlanNode node, TableScan scan) {
    QualifiedName qualified = scan.table().layout().qualifiedName();
    String table =
        qualified == null
            ? dialect.name(scan.table().name())
            : dialect.name(qualified.schema()) + "." + dialect.name(qualified.name());
    Block block = named(table, aliasOf(node));
    scan.read()
        .columns()
        .forEach(column -> block.bind(column, scan.read().definitionOf(column).name()));
    scan.conditions().forEach(condition -> block.where.add(block.resolve(condition)));
    return block;
  }

  private Block named(String table, String alias) {
    String quoted = dialect.name(alias);
    return new Block(List.of(quoted.equals(table) ? table : table + " AS " + quoted), alias);
  }

  /** Returns the name of the common table that holds a buffer. */
  String nameOf(Buffer buffer) {
    return dialect.name(
        buffers.computeIfAbsent(buffer, unused -> bufferNames.fresh(buffer.name())));
  }

  /** Returns the names of a buffer's fields, which go by position. */
  List<String> fieldNames(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(field -> dialect.name("c" + field)).toList();
  }

  Block read(Buffer buffer, List<Column> fields) {
    return withFields(named(nameOf(buffer), aliases.fresh(buffer.name())), fields);
  }

  private static Block withFields(Block block, List<Column> fields) {
    for (int field = 0; field < fields.size(); field++) {
      block.bind(fields.get(field), "c" + (field + 1));
    }
    return block;
  }

  Block list(ListRows list) {
    List<List<Literal>> rows =
        list.rows().isEmpty()
            ? List.of(Lists.map(list.fields(), field -> new Literal(null, field.type())))
            : list.rows();
    List<String> tuples =
        Lists.map(
            rows,
            row ->
                "("
                    + (row.isEmpty() ? "1" : String.join(", ", Lists.map(row, translation::text)))
                    + ")");
    String alias = aliases.fresh("list");
    String names = String.join(", ", fieldNames(Math.max(1, list.fields().size())));
    Block block =
        new Block(
            List.of(
                "(VALUES "
                    + String.join(", ", tuples)
                    + ") AS "
                    + dialect.name(alias)
                    + " ("
                    + names
                    + ")"),
            alias);
    if (list.rows().isEmpty()) {
      block.where.add(Literal.FALSE);
    }
    return withFields(block, list.fields());
  }

  /** Returns a block that reads another, with the same columns in the same order. */
  Block around(Block inner) {
    List<Column> columns = List.copyOf(inner.columns.union(inner.order.columns()));
    Block outer = derived(columns, names -> inner.select(columns, names, false, translation));
    outer.order = inner.order;
    outer.columns = inner.columns;
    return outer;
  }

  /** Takes a function that writes a query, given the names of its columns. */
  Block derived(List<Column> columns, Function<List<String>, List<String>> query) {
    Aliases inUse = new Aliases();
    List<String> names = Lists.map(columns, column -> inUse.fresh(column.name()));
    String alias = aliases.fresh("q");
    Block block =
        new Block(
            Block.enclosed(
                "(", query.apply(Lists.map(names, dialect::name)), ") AS " + dialect.name(alias)),
            alias);
    for (int i = 0; i < columns.size(); i++) {
      block.bind(columns.get(i), names.get(i));
    }
    return block;
  }

  /** Joins each row of a block to the numbers of its series. */
  void addSeries(Block block, GenerateSeries series) {
    if (dialect.target == Target.SPARK) {
      throw dialect.refusal("generate_series");
    }
    String alias = aliases.fresh("series");
    Column number = new Column(series.column().id(), alias, "n", series.column().type());
    List<String> arguments =
        Lists.map(series.scalars(), each -> translation.text(block.resolve(each)));
    block.from.add(
        "CROSS JOIN LATERAL generate_series("
            + String.join(", ", arguments)
            + ") AS "
            + dialect.name(alias)
            + " (n)");
    block.alias = null;
    block.definitions.put(series.column(), number);
  }
}
