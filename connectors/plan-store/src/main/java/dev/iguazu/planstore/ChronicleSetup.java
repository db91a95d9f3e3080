package dev.iguazu.planstore;

import dev.iguazu.algebra.IguazuException;
import java.util.List;
import java.util.stream.Stream;

/** What Chronicle Map needs of the JVM, seen to before any of its classes is loaded. */
final class ChronicleSetup {
  private static final List<String> OPENED = List.of("java.lang", "java.lang.reflect");
  private static final List<String> EXPORTED = List.of("sun.nio.ch", "jdk.internal.ref");

  private ChronicleSetup() {}

  static void prepare() {
    // Its analytics are not on our class path, but a host may have them on its own.
    System.setProperty("chronicle.analytics.disable", "true");
    System.setProperty("chronicle.announcer.disable", "true");
    Module base = Object.class.getModule();
    Module own = ChronicleSetup.class.getModule();
    List<String> missing =
        Stream.concat(
                OPENED.stream()
                    .filter(name -> !base.isOpen(name, own))
                    .map(name -> "--add-opens=java.base/" + name),
                EXPORTED.stream()
                    .filter(name -> !base.isExported(name, own))
                    .map(name -> "--add-exports=java.base/" + name))
            .map(flag -> flag + "=ALL-UNNAMED")
            .toList();
    if (!missing.isEmpty()) {
      throw new IguazuException("a plan store needs these JVM flags: " + String.join(" ", missing));
    }
  }
}
