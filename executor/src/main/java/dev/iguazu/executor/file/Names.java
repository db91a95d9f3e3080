package dev.iguazu.executor.file;

import dev.iguazu.algebra.IguazuException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Matches the names in files with those in SQL. */
final class Names {
  private Names() {}

  static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  static List<String> requireDistinct(List<String> inFile, Path file) {
    Set<String> seen = new HashSet<>();
    for (String name : inFile) {
      if (!seen.add(name)) {
        throw twoColumns(name, file);
      }
    }
    return inFile;
  }

  /** Returns the position of a name, spelled exactly or else in another case; -1 if absent. */
  static int find(String name, List<String> inFile, Path file) {
    List<String> candidates =
        inFile.contains(name) ? inFile : inFile.stream().map(Names::fold).toList();
    String sought = inFile.contains(name) ? name : fold(name);
    int position = candidates.indexOf(sought);
    if (position != candidates.lastIndexOf(sought)) {
      throw twoColumns(name, file);
    }
    return position;
  }

  private static IguazuException twoColumns(String name, Path file) {
    return new IguazuException(file + " has two columns named \"" + name + "\"");
  }
}
