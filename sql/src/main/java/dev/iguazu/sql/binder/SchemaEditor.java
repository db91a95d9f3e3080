package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.sql.syntax.AlterTable;
import dev.iguazu.sql.syntax.Constraint;
import dev.iguazu.sql.syntax.CreateIndex;
import dev.iguazu.sql.syntax.CreatePartition;
import dev.iguazu.sql.syntax.CreateTable;
import dev.iguazu.sql.syntax.Definition;
import dev.iguazu.sql.syntax.Drop;
import dev.iguazu.sql.syntax.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Applies definitions to a schema. However many there are, the schema is copied once. */
public final class SchemaEditor {
  private final Schema before;
  private final SchemaNames names;
  private final Map<String, TableDraft> drafts = new LinkedHashMap<>();
  private final NameIndex<TableDraft> created = new NameIndex<>();
  private final Set<String> indexNames = new HashSet<>();

  public SchemaEditor(Schema before) {
    this.before = before;
    this.names = new SchemaNames(before);
  }

  public void apply(Definition definition) {
    switch (definition) {
      case CreateTable create -> create(create);
      case CreateIndex create -> index(create);
      case CreatePartition create -> draft(create.table()).addPartition(create);
      case AlterTable alter -> constrain(draft(alter.name()), alter.constraints());
    }
  }

  public Schema schema() {
    return before.with(
        drafts.values().stream().filter(TableDraft::isChanged).map(TableDraft::toTable).toList());
  }

  /** Whether a DROP finds nothing and may, as those before each table of a dump do. */
  public boolean isNeedless(Drop drop) {
    return drop.ifPresent()
        && drop.kind() != Drop.Kind.INDEX
        && !Lists.any(
            drop.names(), name -> isTaken(name) || before.undeclaredTable(name.text()).isPresent());
  }

  private boolean isTaken(Name name) {
    return created.find(name, "table") != null
        || names.findTable(name) != null
        || names.findView(name) != null;
  }

  private void create(CreateTable create) {
    Name name = create.name();
    if (isTaken(name)) {
      if (create.ifAbsent()) {
        return;
      }
      throw alreadyExists(name);
    }
    TableDraft table = new TableDraft(name.text());
    create.columns().forEach(column -> table.addColumn(column));
    drafts.put(name.text(), table);
    created.add(name.text(), table);
    constrain(table, create.constraints());
  }

  static SourceException alreadyExists(Name name) {
    return new SourceException(name.position(), "table " + name + " already exists");
  }

  private void index(CreateIndex create) {
    TableDraft table = draft(create.table());
    if (indexNames.isEmpty()) {
      before
          .tables()
          .forEach(each -> each.indexes().forEach(index -> indexNames.add(index.name())));
    }
    Name name = create.name();
    if (name != null && indexNames.contains(name.text())) {
      if (create.ifAbsent()) {
        return;
      }
      throw new SourceException(name.position(), "index " + name + " already exists");
    }
    String declared = name == null ? unusedIndexName(create) : name.text();
    table.addIndex(declared, create.columns(), create.unique());
    indexNames.add(declared);
  }

  private String unusedIndexName(CreateIndex create) {
    String stem =
        create.columns().stream()
            .map(Name::text)
            .collect(Collectors.joining("_", create.table().text() + "_", "_idx"));
    String name = stem;
    for (int number = 1; indexNames.contains(name); number++) {
      name = stem + number;
    }
    return name;
  }

  /** Foreign keys come last, as one may refer to a key that the same statement declares. */
  private void constrain(TableDraft table, List<Constraint> constraints) {
    List<Constraint.References> foreignKeys = new ArrayList<>();
    for (Constraint constraint : constraints) {
      switch (constraint) {
        case Constraint.NotNull notNull -> table.excludeNull(notNull.column());
        case Constraint.PartitionedBy key -> table.partitionBy(key);
        case Constraint.Distributed how -> table.distribute(how);
        case Constraint.Unique key -> table.addKey(key);
        case Constraint.References foreignKey -> foreignKeys.add(foreignKey);
      }
    }
    foreignKeys.forEach(foreignKey -> table.addForeignKey(foreignKey, draft(foreignKey.table())));
  }

  private TableDraft draft(Name name) {
    TableDraft draft = before.table(name.text()).isPresent() ? null : created.find(name, "table");
    if (draft != null) {
      return draft;
    }
    Table table = names.table(name);
    return drafts.computeIfAbsent(table.name(), unused -> new TableDraft(table));
  }
}
