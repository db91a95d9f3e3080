package dev.iguazu.algebra.type;

import org.jspecify.annotations.Nullable;

/**
 * A type of another engine, for which one of Iguazu's stands in while a query is planned.
 *
 * @param name as that engine spells it in a cast
 * @param collation likewise, for text that has other than the default; else empty
 */
public record ForeignType(String name, Equality equality, String collation) {
  public ForeignType(String name, Equality equality) {
    this(name, equality, "");
  }

  /** How the type's values compare. */
  public enum Equality {
    /** As those of the stand-in do: {@code varchar(9)}. */
    SHARED,
    /** In their own way, under which equal values are identical: {@code uuid}, {@code char(9)}. */
    STRICT,
    /** In a way of which nothing is known: {@code citext}, or {@code numeric}, where 1.0 = 1.00. */
    LOOSE
  }

  /** Text that spells a foreign value, so that values that are equal yet differ stay apart. */
  public static final ForeignType SPELLING = new ForeignType("text", Equality.STRICT);

  /** Describes a type by its name in PostgreSQL. Returns null if Iguazu has that very type. */
  public static @Nullable ForeignType named(String name) {
    return switch (name.replaceFirst("\\(.*\\)", "()")) {
      case "varchar",
          "varchar()",
          "character varying",
          "character varying()",
          "timestamp() without time zone",
          "timestamp()" ->
          new ForeignType(name, Equality.SHARED);
      case "char",
          "char()",
          "character",
          "character()",
          "uuid",
          "bytea",
          "name",
          "timestamp with time zone",
          "timestamp() with time zone" ->
          new ForeignType(name, Equality.STRICT);
      case "boolean",
          "smallint",
          "integer",
          "bigint",
          "double precision",
          "text",
          "date",
          "timestamp without time zone",
          "interval" ->
          null;
      default -> new ForeignType(name, Equality.LOOSE);
    };
  }
}
