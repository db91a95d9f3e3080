package dev.iguazu.executor.file;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the type that holds every value of a column of text. Only spellings with one meaning count:
 * {@code 007}, {@code +41} and {@code 01/02/2024} make a column text.
 */
final class TypeInference {
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*|(?=\\.\\d))(?:\\.(\\d+))?([eE][-+]?\\d+)?");
  private static final Pattern MOMENT =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ T]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?)?");
  private static final Set<String> NULL_WORDS =
      Set.of("na", "n/a", "#n/a", "null", "none", "nan", "\\n", "-");
  private static final int DIGITS_THAT_FIT_A_LONG = 18;

  private final Set<TypeKind> kinds = EnumSet.noneOf(TypeKind.class);
  private final Matcher number = NUMBER.matcher("");
  private final Matcher moment = MOMENT.matcher("");
  private @Nullable String nullWord;
  private int wholeDigits;
  private int scale;

  static DataType typeOf(String value) {
    TypeInference inference = new TypeInference();
    inference.add(value);
    return inference.type();
  }

  void add(@Nullable String value) {
    if (value == null || value.isEmpty() || kinds.contains(TypeKind.TEXT)) {
      return;
    }
    String bare = value.strip();
    if (NULL_WORDS.contains(Names.fold(bare))) {
      nullWord = bare;
    } else {
      kinds.add(classify(bare));
    }
  }

  /** Returns a word among otherwise typed values that may mean NULL or make them all text. */
  Optional<String> doubtfulWord() {
    return type().equals(DataType.TEXT) ? Optional.empty() : Optional.ofNullable(nullWord);
  }

  private TypeKind classify(String value) {
    if (number.reset(value).matches()) {
      int whole = number.end(1) - number.start(1);
      int fraction = number.end(2) - number.start(2);
      wholeDigits = Math.max(wholeDigits, whole);
      scale = Math.max(scale, fraction);
      if (number.start(3) >= 0) {
        return ifValid(value, DataType.DOUBLE, TypeKind.TEXT);
      }
      if (fraction > 0) {
        return TypeKind.DECIMAL;
      }
      return whole <= DIGITS_THAT_FIT_A_LONG
          ? TypeKind.BIGINT
          : ifValid(value, DataType.BIGINT, TypeKind.DECIMAL);
    }
    if (moment.reset(value).matches()) {
      DataType type = moment.start(1) < 0 ? DataType.DATE : DataType.TIMESTAMP;
      return ifValid(value, type, TypeKind.TEXT);
    }
    boolean isBoolean = value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false");
    return isBoolean ? TypeKind.BOOLEAN : TypeKind.TEXT;
  }

  private static TypeKind ifValid(String value, DataType type, TypeKind otherwise) {
    try {
      Values.parse(value, type);
      return type.kind();
    } catch (EvaluationException _) {
      return otherwise;
    }
  }

  DataType type() {
    if (allAmong(TypeKind.BOOLEAN)) {
      return DataType.BOOLEAN;
    } else if (allAmong(TypeKind.DATE)) {
      return DataType.DATE;
    } else if (allAmong(TypeKind.DATE, TypeKind.TIMESTAMP)) {
      return DataType.TIMESTAMP;
    } else if (allAmong(TypeKind.BIGINT)) {
      return DataType.BIGINT;
    } else if (allAmong(TypeKind.BIGINT, TypeKind.DECIMAL)) {
      int precision = wholeDigits + scale;
      return precision <= DataType.MAX_PRECISION
          ? DataType.decimal(precision, scale)
          : DataType.TEXT;
    }
    return allAmong(TypeKind.BIGINT, TypeKind.DECIMAL, TypeKind.DOUBLE)
        ? DataType.DOUBLE
        : DataType.TEXT;
  }

  private boolean allAmong(TypeKind... allowed) {
    return !kinds.isEmpty() && Set.of(allowed).containsAll(kinds);
  }
}
