package dev.iguazu.algebra.function;

import static dev.iguazu.algebra.function.Builtin.onValues;
import static dev.iguazu.algebra.type.DataType.BIGINT;
import static dev.iguazu.algebra.type.DataType.BOOLEAN;
import static dev.iguazu.algebra.type.DataType.INTEGER;
import static dev.iguazu.algebra.type.DataType.TEXT;

import dev.iguazu.algebra.type.DataType;
import java.util.List;

/** The overloads of the functions of text. */
final class TextFunctions {
  private TextFunctions() {}

  static List<Builtin> all() {
    return List.of(
        text("||", a -> Texts.join("", a.known(0)), TEXT, TEXT),
        text("concat", a -> Texts.join("", a.known(0)), TEXT).takingNulls(),
        text(
                "concat_ws",
                a -> a.values().getFirst() == null ? null : Texts.join(a.text(0), a.known(1)),
                TEXT,
                TEXT)
            .takingNulls(),
        onValues("length", INTEGER, a -> Texts.length(a.text(0)), TEXT),
        text("upper", a -> Texts.mapCharacters(a.text(0), Character::toUpperCase), TEXT),
        text("lower", a -> Texts.mapCharacters(a.text(0), Character::toLowerCase), TEXT),
        text("substring", a -> RegularExpression.of(a.text(1), "").extract(a.text(0)), TEXT, TEXT),
        rest("substring"),
        part("substring"),
        rest("substr"),
        part("substr"),
        text("left", a -> Texts.left(a.text(0), a.integer(1)), TEXT, BIGINT),
        text("right", a -> Texts.right(a.text(0), a.integer(1)), TEXT, BIGINT),
        text("btrim", a -> Texts.trimEnd(Texts.trimStart(a.text(0), " "), " "), TEXT),
        text(
            "btrim",
            a -> Texts.trimEnd(Texts.trimStart(a.text(0), a.text(1)), a.text(1)),
            TEXT,
            TEXT),
        text("ltrim", a -> Texts.trimStart(a.text(0), " "), TEXT),
        text("ltrim", a -> Texts.trimStart(a.text(0), a.text(1)), TEXT, TEXT),
        text("rtrim", a -> Texts.trimEnd(a.text(0), " "), TEXT),
        text("rtrim", a -> Texts.trimEnd(a.text(0), a.text(1)), TEXT, TEXT),
        text("replace", a -> Texts.replace(a.text(0), a.text(1), a.text(2)), TEXT, TEXT, TEXT),
        onValues("strpos", INTEGER, a -> Texts.position(a.text(0), a.text(1)), TEXT, TEXT),
        text("lpad", a -> Texts.pad(a.text(0), a.integer(1), " ", true), TEXT, BIGINT),
        text("lpad", a -> Texts.pad(a.text(0), a.integer(1), a.text(2), true), TEXT, BIGINT, TEXT),
        text("rpad", a -> Texts.pad(a.text(0), a.integer(1), " ", false), TEXT, BIGINT),
        text("rpad", a -> Texts.pad(a.text(0), a.integer(1), a.text(2), false), TEXT, BIGINT, TEXT),
        text("repeat", a -> Texts.repeat(a.text(0), a.integer(1)), TEXT, BIGINT),
        text("reverse", a -> new StringBuilder(a.text(0)).reverse().toString(), TEXT),
        text(
            "split_part",
            a -> Texts.splitPart(a.text(0), a.text(1), a.integer(2)),
            TEXT,
            TEXT,
            BIGINT),
        onValues("starts_with", BOOLEAN, a -> a.text(0).startsWith(a.text(1)), TEXT, TEXT),
        text(
            "regexp_replace",
            a -> RegularExpression.of(a.text(1), "").replace(a.text(0), a.text(2)),
            TEXT,
            TEXT,
            TEXT),
        text(
            "regexp_replace",
            a -> RegularExpression.of(a.text(1), a.text(3)).replace(a.text(0), a.text(2)),
            TEXT,
            TEXT,
            TEXT,
            TEXT));
  }

  private static Builtin text(String name, Builtin.OnValues body, DataType... parameters) {
    return onValues(name, TEXT, body, parameters);
  }

  private static Builtin rest(String name) {
    Builtin.OnBytes body =
        (text, from, to, unused, start) -> Texts.substring(text, from, to, start, Long.MAX_VALUE);
    return new Builtin(name, "", List.of(TEXT, BIGINT), TEXT, true, body);
  }

  private static Builtin part(String name) {
    Builtin.OnBytes body = Texts::substring;
    return new Builtin(name, "", List.of(TEXT, BIGINT, BIGINT), TEXT, true, body);
  }
}
