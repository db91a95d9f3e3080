package dev.iguazu.stress.query;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A column, or an expression that serves as one. */
record Field(String sql, ValueType type) {
  /** Names columns after their types, so that those of one name can be joined. */
  static List<Field> named(List<ValueType> types) {
    List<Field> fields = new ArrayList<>();
    for (ValueType type : types) {
      fields.add(new Field("" + type.letter + ofType(fields, type).size(), type));
    }
    return fields;
  }

  static List<Field> ofType(List<Field> fields, ValueType type) {
    return fields.stream().filter(field -> field.type == type).toList();
  }

  static List<ValueType> types(List<Field> fields) {
    return fields.stream().map(Field::type).toList();
  }

  static String list(List<Field> fields) {
    return fields.stream().map(Field::sql).collect(Collectors.joining(", "));
  }
}
