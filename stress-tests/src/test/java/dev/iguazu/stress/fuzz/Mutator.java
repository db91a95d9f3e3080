package dev.iguazu.stress.fuzz;

import dev.iguazu.algebra.Lists;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Damages valid texts, by bytes or by tokens. */
final class Mutator {
  private static final Pattern TOKEN =
      Pattern.compile("(?:'[^']*+'|\"[^\"]*+\"|\\w++|[<>=!|:]++|\\S)\\s*");

  private final List<String> texts;
  private final List<String> oddWords;

  /** The odd words are put in besides those of the texts. */
  Mutator(List<String> texts, List<String> oddWords) {
    this.texts = texts;
    this.oddWords = oddWords;
  }

  String mutant(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    String text = pick(texts, random);
    do {
      text = random.nextInt(5) == 0 ? changeBytes(text, random) : changeTokens(text, random);
    } while (random.nextInt(3) == 0);
    return text;
  }

  private static String changeBytes(String text, SplittableRandom random) {
    byte[] bytes = (text + " ").getBytes(StandardCharsets.UTF_8);
    int at = random.nextInt(bytes.length);
    switch (random.nextInt(4)) {
      case 0 -> bytes = Arrays.copyOf(bytes, at);
      case 1 -> bytes[at] = (byte) random.nextInt(256);
      case 2 -> bytes[at] ^= (byte) (1 << random.nextInt(7));
      default -> bytes[at] = bytes[random.nextInt(bytes.length)];
    }
    return new String(bytes, StandardCharsets.UTF_8);
  }

  private String changeTokens(String text, SplittableRandom random) {
    List<String> tokens = tokens(text);
    if (tokens.isEmpty()) {
      return text;
    }
    List<String> run = run(tokens, random);
    String first = run.getFirst();
    List<String> other = tokens(pick(texts, random));
    switch (random.nextInt(10)) {
      case 0 -> run.clear();
      case 1 -> Collections.swap(run, 0, run.size() - 1);
      case 2 -> run.addAll(run(other, random));
      case 3 -> run.set(0, String.join("", run).repeat(random.nextInt(20) == 0 ? 3000 : 1) + first);
      case 4 -> run.set(0, pick(oddWords, random) + " " + first);
      case 5, 6 -> run.set(0, pick(oddWords, random) + " ");
      default -> run.set(0, alike(first, Lists.concatenate(other, oddWords), random) + " ");
    }
    return String.join("", tokens);
  }

  /** A name for a name, or a number for a number, often leaves a text that gets past the parser. */
  private static String alike(String token, List<String> choices, SplittableRandom random) {
    int kind = Character.getType(token.charAt(0));
    List<String> alike =
        choices.stream().filter(each -> Character.getType(each.charAt(0)) == kind).toList();
    return pick(alike.isEmpty() ? choices : alike, random);
  }

  private static List<String> tokens(String text) {
    return TOKEN
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static List<String> run(List<String> tokens, SplittableRandom random) {
    int start = random.nextInt(tokens.size());
    return tokens.subList(start, Math.min(tokens.size(), start + 1 + random.nextInt(6)));
  }

  private static String pick(List<String> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
