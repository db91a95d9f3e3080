package dev.iguazu.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The performance page, whose sections are each rewritten as soon as they are measured. */
record Page(Path file, String prefixOfMarks) {
  interface Measuring {
    Markdown measure(String section) throws Exception;
  }

  void rewrite(List<String> sections, Measuring measuring) throws Exception {
    for (String section : sections) {
      System.out.println("## " + section);
      long start = System.nanoTime();
      Markdown results = measuring.measure(section);
      System.out.println(results);
      Files.writeString(file, results.placedIn(Files.readString(file), prefixOfMarks + section));
      System.err.println(section + " took " + (System.nanoTime() - start) / 1_000_000_000 + " s");
    }
  }
}
