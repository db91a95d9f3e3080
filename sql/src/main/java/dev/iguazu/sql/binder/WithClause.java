package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.Buffer;
import dev.iguazu.algebra.logical.BufferScan;
import dev.iguazu.algebra.logical.CommonTable;
import dev.iguazu.algebra.logical.CommonTableScan;
import dev.iguazu.algebra.logical.Recursion;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.sql.syntax.Compound;
import dev.iguazu.sql.syntax.Name;
import dev.iguazu.sql.syntax.QueryBody;
import dev.iguazu.sql.syntax.QuerySyntax;
import dev.iguazu.sql.syntax.With;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Binds each common table of a WITH once, in order, for any number of readers. */
final class WithClause {
  /** A step that keeps widening a decimal is rounded after so many tries. */
  private static final int MOST_WIDENINGS = 8;

  private record Definition(CommonTable table, List<String> names, int chain) {}

  private final Binding binding;
  private final NameIndex<Definition> definitions = new NameIndex<>();
  private final Set<CommonTable> tablesRead = new HashSet<>();
  private final Context context;
  private boolean hasReadItself;

  private WithClause(Context around) {
    this.binding = around.binding();
    this.context = around.withCommonTables(this::read);
  }

  /** Returns the context of the query that the clause belongs to. */
  static Context bind(With with, Context around) {
    if (with.items().isEmpty()) {
      return around;
    }
    WithClause clause = new WithClause(with.recursive() ? withoutLaterItems(with, around) : around);
    with.items().forEach(item -> clause.define(item, with.recursive()));
    return clause.context;
  }

  /** Under RECURSIVE a name means an item even before its definition, and never a table. */
  private static Context withoutLaterItems(With with, Context around) {
    Set<String> names =
        with.items().stream().map(item -> item.name().text()).collect(Collectors.toSet());
    return around.withCommonTables(name -> {
      if (names.contains(name.text())) {
        throw new SourceException(
            name.position(),
            "reading " + name + " before its definition in WITH RECURSIVE is not supported");
      }
      return null;
    });
  }

  private @Nullable BoundQuery read(Name name) {
    Definition found = definitions.find(name, "common table");
    if (found == null) {
      return null;
    }
    binding.readChain(found.chain);
    List<Column> own = found.table.definition().fields();
    // The first reader takes the definition's own columns, so that a sole one needs no copy.
    boolean isFirst = tablesRead.add(found.table) && Set.copyOf(own).size() == own.size();
    List<Column> fields =
        isFirst ? own : binding.computedColumns(found.names, Lists.map(own, Column::type));
    return BoundQuery.of(new CommonTableScan(found.table, fields), found.names, fields);
  }

  private void define(With.Item item, boolean mayRecur) {
    if (definitions.find(item.name(), "common table") != null) {
      throw new SourceException(item.name().position(), "WITH defines " + item.name() + " twice");
    }
    int mark = binding.startChain();
    BoundQuery query = mayRecur ? recursive(item) : null;
    query =
        query != null
            ? query
            : QueryBinder.bind(item.query(), mayRecur ? withoutItself(item, context) : context);
    int chain = binding.endChain(mark, 1, item.name().position());
    CommonTable table =
        new CommonTable(
            item.name().text(), new Branch(query.relation(), query.columns()), item.sharing());
    definitions.add(
        item.name().text(),
        new Definition(table, BoundQuery.renamed(query.names(), item.columns()), chain));
  }

  private static Context withoutItself(With.Item item, Context context) {
    return withItself(
        item,
        context,
        () -> {
          throw new SourceException(
              item.name().position(),
              "a recursive query must be a first part, UNION [ALL], and a last part that alone reads "
                  + item.name());
        });
  }

  private static Context withItself(With.Item item, Context context, Supplier<BoundQuery> reading) {
    return context.withCommonTables(
        name -> name.text().equals(item.name().text()) ? reading.get() : null);
  }

  /** Returns null unless the item is a union whose last part reads the item itself. */
  private @Nullable BoundQuery recursive(With.Item item) {
    QuerySyntax query = item.query();
    if (!(query.body() instanceof Compound(QueryBody first, List<Compound.Step> steps))
        || steps.getLast().operator() != Compound.Operator.UNION) {
      return null;
    }
    Position position = steps.getLast().position();
    Context inner = bind(query.with(), withoutItself(item, context));
    SetOperations sets = new SetOperations(inner);
    BoundQuery anchor =
        sets.operand(
            steps.size() == 1 ? first : new Compound(first, steps.subList(0, steps.size() - 1)));
    List<String> names = BoundQuery.renamed(anchor.names(), item.columns());
    Buffer buffer = binding.buffer(item.name().text());
    List<DataType> types = SetOperations.commonTypes(List.of(anchor), position);
    for (int widenings = 0; ; widenings++) {
      BoundQuery step = bindStep(item, inner, steps.getLast().operand(), buffer, names, types);
      if (!hasReadItself) {
        return null;
      }
      if (!query.order().isEmpty() || query.isLimited()) {
        throw new SourceException(
            position, "ORDER BY or LIMIT in a recursive query is not supported");
      }
      SetOperations.checkWidth(names.size(), step.fields().size(), position);
      List<DataType> wider =
          SetOperations.commonTypes(List.of(anchor, step), position).stream()
              .map(WithClause::roomy)
              .toList();
      if (wider.equals(types) || widenings == MOST_WIDENINGS) {
        List<Column> fields = binding.computedColumns(names, types);
        Branch start = sets.branch(anchor, types, position);
        return BoundQuery.of(
            new Recursion(
                buffer, start, sets.branch(step, types, position), fields, !steps.getLast().all()),
            names,
            fields);
      }
      types = wider;
    }
  }

  private BoundQuery bindStep(
      With.Item item,
      Context inner,
      QueryBody step,
      Buffer buffer,
      List<String> names,
      List<DataType> types) {
    hasReadItself = false;
    Supplier<BoundQuery> reading =
        () -> {
          hasReadItself = true;
          List<Column> fields = binding.computedColumns(names, types);
          return BoundQuery.of(new BufferScan(buffer, fields), names, fields);
        };
    return new SetOperations(withItself(item, inner, reading)).operand(step);
  }

  /** A decimal may grow in each round, so it gets all the digits that there are. */
  private static DataType roomy(DataType type) {
    return type.kind() == TypeKind.DECIMAL
        ? DataType.decimal(DataType.MAX_PRECISION, type.scale())
        : type;
  }
}
