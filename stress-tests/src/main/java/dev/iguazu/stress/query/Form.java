package dev.iguazu.stress.query;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pattern of SQL text. <code>{a;b}</code> is either choice, and choices nest. {@code $i} is a new
 * value of the type with that letter, {@code #i} is one value that is the same throughout the form,
 * and {@code @i} is a literal. The letter {@code x} is one type throughout the form.
 */
record Form(String text) {
  private static final Pattern INNERMOST_CHOICE = Pattern.compile("\\{([^{}]*)}");
  private static final Pattern HOLE = Pattern.compile("([$#@])([a-z])");

  /** Reads a form from each line. */
  static List<Form> lines(String text) {
    return text.lines().map(Form::new).toList();
  }

  /** Whether it takes a condition, a value of any type, or one of the given types. */
  boolean canRead(List<ValueType> types) {
    return HOLE.matcher(text)
        .results()
        .map(hole -> hole.group(2).charAt(0))
        .anyMatch(letter ->
            letter == 'x' || letter == 'p' || types.contains(ValueType.withLetter(letter)));
  }

  String fill(Dice dice, ValueType x, Function<ValueType, String> values) {
    String chosen = text;
    while (chosen.contains("{")) {
      chosen =
          replace(INNERMOST_CHOICE, chosen, choice -> dice.pick(choice.group(1).split(";", -1)));
    }
    Map<ValueType, String> shared = new EnumMap<>(ValueType.class);
    return replace(
        HOLE,
        chosen,
        hole -> {
          char letter = hole.group(2).charAt(0);
          ValueType type = letter == 'x' ? x : ValueType.withLetter(letter);
          return switch (hole.group(1)) {
            case "#" -> shared.computeIfAbsent(type, values);
            case "@" -> type.literal(dice, 0.03);
            default -> values.apply(type);
          };
        });
  }

  private static String replace(Pattern pattern, String text, Function<MatchResult, String> by) {
    return pattern.matcher(text).replaceAll(match -> Matcher.quoteReplacement(by.apply(match)));
  }
}
