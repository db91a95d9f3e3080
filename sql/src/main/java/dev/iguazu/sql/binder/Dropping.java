package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.ForeignKey;
import dev.iguazu.algebra.catalog.Index;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.catalog.View;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.sql.Statement;
import dev.iguazu.sql.syntax.Drop;
import dev.iguazu.sql.syntax.FromItem;
import dev.iguazu.sql.syntax.Name;
import dev.iguazu.sql.syntax.QuerySyntax;
import dev.iguazu.sql.syntax.Select;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Binds DROP. What depends on a dropped thing goes with it under CASCADE, and else forbids it. */
public final class Dropping {
  private final Drop drop;
  private final Position position;
  private final Set<String> droppedTables = new HashSet<>();
  private Schema schema;

  private Dropping(Drop drop, Schema schema) {
    this.drop = drop;
    this.position = drop.names().getFirst().position();
    this.schema = schema;
  }

  public static Statement.SchemaChange apply(Drop drop, Schema schema) {
    Dropping dropping = new Dropping(drop, schema);
    for (Name name : drop.names()) {
      if (!dropping.remove(name) && !drop.ifPresent()) {
        throw new SourceException(
            name.position(), Name.fold(drop.kind().name()) + " " + name + " does not exist");
      }
    }
    dropping.removeDependentViews();
    dropping.removeDependentForeignKeys();
    return new Statement.SchemaChange(dropping.schema, dropping.droppedTables);
  }

  static @Nullable View findView(Schema schema, Name name) {
    return NameIndex.findOnce(schema.views(), View::name, name, "view");
  }

  /** Binds a query of all of a view. */
  static Query read(View view, Schema schema, Position position) {
    FromItem from = new FromItem.NamedTable(new Name(view.name(), true, position), null);
    return QueryBinder.bind(
        QuerySyntax.of(Select.of(List.of(new Select.Star(null, position)), List.of(from), null)),
        schema);
  }

  private boolean remove(Name name) {
    return switch (drop.kind()) {
      case TABLE -> removeTable(name);
      case VIEW -> removeView(name);
      case INDEX -> removeIndex(name);
    };
  }

  private boolean removeTable(Name name) {
    if (findView(schema, name) != null) {
      throw new SourceException(name.position(), name + " is a view, not a table");
    }
    Optional<Table> found =
        Optional.ofNullable(new SchemaNames(schema).findTable(name))
            .or(() -> schema.undeclaredTable(name.text()));
    found.ifPresent(table -> {
      droppedTables.add(table.name());
      schema = schema.without(table.name());
    });
    return found.isPresent();
  }

  private boolean removeView(Name name) {
    View view = findView(schema, name);
    if (view != null) {
      schema = schema.without(view.name());
    } else if (new SchemaNames(schema).findTable(name) != null) {
      throw new SourceException(name.position(), name + " is a table, not a view");
    }
    return view != null;
  }

  private boolean removeIndex(Name name) {
    for (Table table : schema.tables()) {
      Index index = NameIndex.of(table.indexes(), Index::name).find(name, "index");
      if (index != null) {
        edit(table, draft -> draft.removeIndex(index));
        return true;
      }
    }
    return false;
  }

  /** A view depends on what was dropped if it can no longer be bound. */
  private void removeDependentViews() {
    for (View view : schema.views()) {
      try {
        read(view, schema, position);
      } catch (SourceException unbound) {
        requireCascade("view \"" + view.name() + "\"");
        schema = schema.without(view.name());
      }
    }
  }

  private void removeDependentForeignKeys() {
    for (Table table : schema.tables()) {
      List<ForeignKey> loose =
          table.foreignKeys().stream()
              .filter(
                  reference -> schema.table(reference.table()).flatMap(reference::keyIn).isEmpty())
              .toList();
      if (!loose.isEmpty()) {
        requireCascade("a foreign key of table \"" + table + "\"");
        edit(table, draft -> draft.removeForeignKeys(loose));
      }
    }
  }

  private void edit(Table table, Consumer<TableDraft> change) {
    TableDraft draft = new TableDraft(table);
    change.accept(draft);
    schema = schema.with(List.of(draft.toTable()));
  }

  private void requireCascade(String dependent) {
    if (!drop.cascade()) {
      throw new SourceException(
          position, dependent + " depends on what would be dropped; DROP ... CASCADE drops it too");
    }
  }
}
