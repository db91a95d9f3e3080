package dev.iguazu.stress.query;

import java.util.List;
import java.util.stream.Stream;

/**
 * The type of a generated value. Its usual values are few, so that they often meet. No two of them
 * are equal yet look different, as a month and 30 days do, since a query could then show either.
 */
enum ValueType {
  INTEGER(
      'i',
      "bigint",
      "0;1;2;3;4;1;2;(-1)",
      "32767;(-32768);2147483647;(-2147483647);9007199254740993;9223372036854775807"),
  DECIMAL('n', "decimal(18,2)", "0.00;1.00;2.00;0.50;2.50;(-1.25)", "9999999999.99;(-0.01)"),
  DOUBLE('f', "float8", "'0';'1';'2';'0.5';'-1.5';'2.25'", "'1e300';'-1e300';'NaN';'Infinity'"),
  TEXT(
      's',
      "text",
      "'a';'b';'ab';'';'A';'1';'a b'",
      "'it''s';'é';'😀a';'ｚ';' a ';'%';'a_';'NULL';'\"a,b\"';'abababababababababab'"),
  BOOLEAN('p', "boolean", "TRUE;FALSE", "TRUE"),
  DATE(
      'd',
      "date",
      "'2024-02-29';'2024-03-01';'2023-12-31';'2024-01-31'",
      "'1969-12-31';'1900-03-01';'9000-12-31'"),
  TIMESTAMP(
      't',
      "timestamp",
      "'2024-02-29 00:00:00';'2024-02-29 12:30:00';'2023-12-31 23:59:59'",
      "'1969-12-31 23:59:59.999999';'9000-01-01 00:00:00.5'"),
  INTERVAL('v', "interval", "'1 day';'2 hours';'1 month';'-3 days'", "'100 years';'1 microsecond'");

  /** What the names of its columns start with, and what stands for it in a {@link Form}. */
  final char letter;

  /** A type that holds all its values. */
  final String sql;

  private final String usual;
  private final String extreme;

  ValueType(char letter, String sql, String usual, String extreme) {
    this.letter = letter;
    this.sql = sql;
    this.usual = usual;
    this.extreme = extreme;
  }

  static ValueType withLetter(char letter) {
    return Stream.of(values()).filter(type -> type.letter == letter).findFirst().orElseThrow();
  }

  static ValueType any(Dice dice) {
    return dice.chance(0.5) ? INTEGER : dice.chance(0.2) ? TEXT : dice.pick(List.of(values()));
  }

  String literal(Dice dice, double shareOfExtremes) {
    String value = dice.pick((dice.chance(shareOfExtremes) ? extreme : usual).split(";"));
    return value.startsWith("'") ? value + "::" + sql : value;
  }

  String cast(String value) {
    return "CAST(" + value + " AS " + sql + ")";
  }
}
