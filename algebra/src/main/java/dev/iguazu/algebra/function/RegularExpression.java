package dev.iguazu.algebra.function;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.iguazu.algebra.EvaluationException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's regular expressions, as far as RE2 has them. RE2 never backtracks, so finding a
 * match takes time in proportion to the text.
 */
final class RegularExpression {
  private static final int MAX_LENGTH = 1000;

  /** RE2 writes out counted repetitions, so nested ones multiply. */
  private static final int MAX_REPETITIONS = 1000;

  private static final int MAX_CACHED = 64;
  private static final Map<List<String>, RegularExpression> CACHE = new ConcurrentHashMap<>();

  /** An escape, a bracket expression, a quantifier or any other character. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\\\.|\\[\\^?\\]?(?:\\[:\\w+:\\]|\\\\.|[^\\]])*\\]|\\(\\?|(?:[*+?]|\\{(?:\\d+,)?(\\d+),?\\})(\\?)?|.",
          Pattern.DOTALL);

  private final Pattern pattern;
  private final boolean isGlobal;

  static RegularExpression of(String source, String flags) {
    if (CACHE.size() > MAX_CACHED) {
      CACHE.clear();
    }
    List<String> key = List.of(source, flags);
    RegularExpression known = CACHE.get(key);
    return known != null
        ? known
        : CACHE.computeIfAbsent(key, unused -> new RegularExpression(source, flags));
  }

  private RegularExpression(String source, String flags) {
    if (!flags.chars().allMatch(flag -> "gic".indexOf(flag) >= 0)) {
      throw invalid("its options may be g, i and c");
    }
    if (source.length() > MAX_LENGTH) {
      throw invalid("it has more than " + MAX_LENGTH + " characters");
    }
    isGlobal = flags.contains("g");
    boolean ignoresCase = flags.lastIndexOf('i') > flags.lastIndexOf('c');
    try {
      pattern = compile(source, Pattern.DOTALL | (ignoresCase ? Pattern.CASE_INSENSITIVE : 0));
    } catch (PatternSyntaxException e) {
      throw invalid(e.getDescription());
    }
  }

  /** The longest match wins, unless a quantifier is lazy. */
  private static Pattern compile(String source, int flags) {
    StringBuilder translated = new StringBuilder();
    boolean isLazy = false;
    double groupRepetitions = 1;
    double otherRepetitions = 1;
    String previous = "";
    for (Matcher token = TOKEN.matcher(source); token.find(); previous = token.group()) {
      isLazy |= token.group(2) != null;
      double count = token.group(1) == null ? 1 : Math.max(1, Double.parseDouble(token.group(1)));
      if (previous.equals(")")) {
        groupRepetitions *= count;
      } else {
        otherRepetitions = Math.max(otherRepetitions, count);
      }
      translated.append(translate(token.group()));
    }
    if (groupRepetitions * otherRepetitions > MAX_REPETITIONS) {
      throw invalid("its counts multiply to more than " + MAX_REPETITIONS);
    }
    return Pattern.compile(translated.toString(), isLazy ? flags : flags | Pattern.LONGEST_MATCH);
  }

  private static String translate(String token) {
    return switch (token) {
      case "\\y" -> "\\b";
      case "\\Y" -> "\\B";
      case "\\b" -> "\\x08";
      case "\\B" -> "\\\\";
      case "\\Z" -> "\\z";
      default -> token;
    };
  }

  private static EvaluationException invalid(String reason) {
    return new EvaluationException("invalid regular expression: " + reason);
  }

  /** Returns the first match's first group, or all of the match if the pattern has no group. */
  @Nullable String extract(String text) {
    Matcher match = pattern.matcher(text);
    return match.find() ? match.group(Math.min(1, match.groupCount())) : null;
  }

  String replace(String text, String replacement) {
    StringBuilder result = new StringBuilder();
    Matcher match = pattern.matcher(text);
    int copied = 0;
    int from = 0;
    while (from <= text.length() && match.find(from)) {
      result.append(text, copied, match.start());
      expand(replacement, match, result);
      copied = match.end();
      if (!isGlobal) {
        break;
      }
      int step = copied < text.length() ? Character.charCount(text.codePointAt(copied)) : 1;
      from = match.start() == copied ? copied + step : copied;
    }
    return result.append(text, copied, text.length()).toString();
  }

  /**
   * In a replacement, a backslash leads a group's number, an ampersand for the match, or itself.
   */
  private static void expand(String replacement, Matcher match, StringBuilder result) {
    int at = 0;
    while (at < replacement.length()) {
      char next = replacement.charAt(at++);
      int group =
          next == '\\' && at < replacement.length()
              ? "&123456789".indexOf(replacement.charAt(at))
              : -1;
      if (group < 0) {
        result.append(next);
        at += next == '\\' && replacement.startsWith("\\", at) ? 1 : 0;
      } else {
        result.append(group > match.groupCount() ? "" : Objects.toString(match.group(group), ""));
        at++;
      }
      Texts.checkLength(result.length());
    }
  }
}
