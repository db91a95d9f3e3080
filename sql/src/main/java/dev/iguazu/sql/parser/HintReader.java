package dev.iguazu.sql.parser;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.hint.Hint;
import dev.iguazu.algebra.join.InputAliases;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads a comment in the syntax of pg_hint_plan. A hint that makes no sense fails nothing, and says
 * why.
 */
final class HintReader {
  private static final Pattern WORD = Pattern.compile("[()]|(?:\"[^\"]*+\")++|[^\\s()]++");
  private static final Pattern CORRECTION =
      Pattern.compile("[#+*-](\\d{1,30}(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d{1,2})?");
  private static final Map<String, Hint.Algorithm> METHODS =
      Map.of(
          "hashjoin",
          Hint.Algorithm.HASH,
          "mergejoin",
          Hint.Algorithm.MERGE,
          "nestloop",
          Hint.Algorithm.NESTED_LOOP);

  private final String text;
  private final List<String> arguments;

  private HintReader(String text, List<String> arguments) {
    this.text = text;
    this.arguments = arguments;
  }

  static List<Hint> read(String comment) {
    List<MatchResult> words = WORD.matcher(comment).results().toList();
    List<Hint> hints = new ArrayList<>();
    for (int first = 0, last; first < words.size(); first = last + 1) {
      last = closing(words, first + 1);
      if (last < 0) {
        hints.add(
            new Hint.Unreadable(
                comment.substring(words.get(first).start()).strip(),
                "a hint is a name and a list in parentheses"));
        break;
      }
      String text = comment.substring(words.get(first).start(), words.get(last).end());
      hints.add(
          new HintReader(text, Lists.map(words.subList(first + 2, last), MatchResult::group))
              .hint(InputAliases.fold(words.get(first).group())));
    }
    return hints;
  }

  /**
   * Returns the place of the parenthesis that closes the one at a place, or -1 if either is
   * missing.
   */
  private static int closing(List<MatchResult> words, int opening) {
    int depth = 0;
    for (int i = opening; i < words.size(); i++) {
      depth += words.get(i).group().equals("(") ? 1 : words.get(i).group().equals(")") ? -1 : 0;
      if (depth <= 0) {
        return i == opening ? -1 : i;
      }
    }
    return -1;
  }

  private Hint hint(String name) {
    boolean isNested = arguments.contains("(");
    Hint.Algorithm method = METHODS.get(name.replaceFirst("^no", ""));
    Hint hint;
    if (name.equals("leading")) {
      hint = isNested ? tree() : sequence();
    } else if (name.equals("rows")) {
      hint = isNested ? unreadable("it takes aliases and a number") : rows();
    } else if (method != null) {
      hint =
          isNested || arguments.size() < 2
              ? unreadable("it takes two aliases or more")
              : new Hint.Method(text, aliases(arguments), method, !name.startsWith("no"));
    } else {
      hint =
          unreadable(
              "Iguazu knows Leading, Rows, and HashJoin, MergeJoin and NestLoop, each also with No");
    }
    return Set.copyOf(hint.aliases()).size() < hint.aliases().size()
        ? unreadable("it names a table twice")
        : hint;
  }

  private Hint sequence() {
    return arguments.size() < 2
        ? unreadable("it takes two aliases or more")
        : new Hint.Leading(
            text,
            aliases(arguments),
            IntStream.range(1, arguments.size())
                .mapToObj(split -> new Hint.Leading.Span(0, split, split + 1))
                .toList(),
            false);
  }

  private Hint tree() {
    List<String> names = new ArrayList<>();
    List<Hint.Leading.Span> joins = new ArrayList<>();
    // For each open parenthesis, the places at which its members start.
    Deque<List<Integer>> open = new ArrayDeque<>(List.of(new ArrayList<>()));
    for (String word : arguments) {
      if (word.equals(")")) {
        List<Integer> starts = open.pop();
        if (starts.size() != 2) {
          return unreadable("each pair of parentheses must hold two members");
        }
        joins.add(new Hint.Leading.Span(starts.getFirst(), starts.getLast(), names.size()));
        continue;
      }
      open.element().add(names.size());
      if (word.equals("(")) {
        open.push(new ArrayList<>());
      } else {
        names.add(word);
      }
    }
    return open.element().size() == 1
        ? new Hint.Leading(text, aliases(names), joins, true)
        : unreadable("a tree needs parentheses of its own, as in Leading(((a b) c))");
  }

  private Hint rows() {
    if (arguments.size() < 2 || !CORRECTION.matcher(arguments.getLast()).matches()) {
      return unreadable("it takes aliases and then #, +, - or * with a number");
    }
    List<String> aliases = aliases(arguments.subList(0, arguments.size() - 1));
    double number = Double.parseDouble(arguments.getLast().substring(1));
    return switch (arguments.getLast().charAt(0)) {
      case '#' -> new Hint.Rows(text, aliases, 0, number);
      case '*' -> new Hint.Rows(text, aliases, number, 0);
      case '+' -> new Hint.Rows(text, aliases, 1, number);
      default -> new Hint.Rows(text, aliases, 1, -number);
    };
  }

  private static List<String> aliases(List<String> words) {
    return Lists.map(
        words,
        word ->
            InputAliases.fold(
                word.length() > 1 && word.startsWith("\"") && word.endsWith("\"")
                    ? word.substring(1, word.length() - 1).replace("\"\"", "\"")
                    : word));
  }

  private Hint unreadable(String reason) {
    return new Hint.Unreadable(text, reason);
  }
}
