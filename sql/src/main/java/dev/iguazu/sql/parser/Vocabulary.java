package dev.iguazu.sql.parser;

import dev.iguazu.sql.syntax.Name;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The kinds of tokens: how they are spelled, and what errors call them. */
final class Vocabulary implements GrammarConstants {
  private static final int LONGEST_QUOTATION = 40;
  private static final int MOST_KEYWORDS_LISTED = 4;

  private static final Set<Integer> UNACCEPTED =
      Set.of(INVALID, OTHER_RESERVED_WORD, OTHER_OPERATOR, OTHER_SYMBOL);

  /** Every other token that the grammar accepts is a reserved word, spelled as it is named. */
  private static final Map<Integer, String> NON_KEYWORDS =
      Map.ofEntries(
          Map.entry(EOF, "the end of the statement"),
          Map.entry(SEMICOLON, "the end of the statement"),
          Map.entry(WORD, "a name"),
          Map.entry(QUOTED_NAME, "a name"),
          Map.entry(NUMBER, "a number"),
          Map.entry(STRING, "a string"),
          Map.entry(PARAMETER, "a parameter"),
          Map.entry(COMPARISON, "a comparison"),
          Map.entry(LPAREN, "\"(\""),
          Map.entry(RPAREN, "\")\""),
          Map.entry(COMMA, "\",\""),
          Map.entry(DOT, "\".\""),
          Map.entry(DOUBLE_COLON, "\"::\""),
          Map.entry(CONCATENATE, "\"||\""),
          Map.entry(CARET, "\"^\""),
          Map.entry(PLUS, "\"+\""),
          Map.entry(MINUS, "\"-\""),
          Map.entry(STAR, "\"*\""),
          Map.entry(SLASH, "\"/\""),
          Map.entry(PERCENT, "\"%\""));

  /** Reserved by PostgreSQL for SQL that the grammar lacks, which must not pass for an alias. */
  private static final String OTHER_RESERVED_WORDS =
      """
      array asymmetric check collate column current_time deferrable initially localtime overlaps
      returning similar symmetric tablesample\
      """;

  private static final Map<String, Integer> RESERVED = new HashMap<>(512);

  static {
    for (String word : OTHER_RESERVED_WORDS.split("\\s", -1)) {
      RESERVED.put(word, OTHER_RESERVED_WORD);
    }
    for (int kind = 0; kind < tokenImage.length; kind++) {
      if (!NON_KEYWORDS.containsKey(kind) && !UNACCEPTED.contains(kind)) {
        RESERVED.put(Name.fold(keyword(kind)), kind);
      }
    }
  }

  private Vocabulary() {}

  static int kindOfWord(String word) {
    Integer kind = RESERVED.get(word);
    return kind == null ? WORD : kind;
  }

  static int kindOfOperator(String operator) {
    return switch (operator) {
      case "=", "<>", "!=", "<", "<=", ">", ">=" -> COMPARISON;
      case "+" -> PLUS;
      case "-" -> MINUS;
      case "*" -> STAR;
      case "/" -> SLASH;
      case "%" -> PERCENT;
      case "||" -> CONCATENATE;
      case "^" -> CARET;
      default -> OTHER_OPERATOR;
    };
  }

  static boolean isReserved(Token token) {
    return token.kind == OTHER_RESERVED_WORD
        || (token.kind != WORD && kindOfWord(token.image) == token.kind);
  }

  /** Names a token that was found. */
  static String describe(Token token) {
    return switch (token.kind) {
      case EOF -> "the end of the statement";
      case STRING -> "the string " + quote(token.image);
      default -> isReserved(token) ? token.image.toUpperCase(Locale.ROOT) : quote(token.image);
    };
  }

  static String quote(String text) {
    return '"'
        + (text.length() > LONGEST_QUOTATION ? text.substring(0, LONGEST_QUOTATION) + "..." : text)
        + '"';
  }

  /** Says in a few words which tokens could have come next. */
  static String summarize(int[][] expectedSequences) {
    Set<Integer> kinds = new TreeSet<>();
    Arrays.stream(expectedSequences).forEach(sequence -> kinds.add(sequence[0]));
    if (kinds.contains(CASE)) {
      return "an expression";
    }
    boolean mayEnd = kinds.remove(EOF);
    kinds.remove(SEMICOLON);
    Set<String> choices = new LinkedHashSet<>();
    List<String> keywords = new ArrayList<>();
    for (int kind : kinds) {
      if (NON_KEYWORDS.containsKey(kind)) {
        choices.add(NON_KEYWORDS.get(kind));
      } else {
        keywords.add(keyword(kind));
      }
    }
    if (keywords.size() > MOST_KEYWORDS_LISTED) {
      choices.add(
          "a keyword such as " + (keywords.contains("FROM") ? "FROM" : keywords.getFirst()));
    } else {
      choices.addAll(keywords);
    }
    if (mayEnd) {
      choices.add("the end of the statement");
    }
    return either(List.copyOf(choices));
  }

  static String either(List<String> choices) {
    int last = choices.size() - 1;
    return last == 0
        ? choices.getFirst()
        : String.join(", ", choices.subList(0, last)) + " or " + choices.get(last);
  }

  private static String keyword(int kind) {
    // JavaCC keeps the name DEFAULT for itself.
    return kind == _DEFAULT
        ? "DEFAULT"
        : tokenImage[kind].substring(1, tokenImage[kind].length() - 1);
  }
}
