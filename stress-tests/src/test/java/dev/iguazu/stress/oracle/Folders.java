package dev.iguazu.stress.oracle;

import java.util.stream.Stream;
import java.nio.file.Files;
import java.util.Comparator;
import java.nio.file.Path;
import java.io.IOException;

/** Clears up after an engine. */
public final class Folders { private Folders() {}

public static void delete(Path folder) throws IOException { try (Stream<Path> files = Files.walk(folder)) { for (Path file : files.sorted(Comparator.reverseOrder()).toList()) { Files.delete(file); } } } }