package dev.iguazu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.executor.file.FileFailure;
import dev.iguazu.sql.SourceText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds and reads the scripts of a batch. */
final class Inputs {
  /** A script, which is read only when its turn comes. */
  record Input(String name, @Nullable Path file, Supplier<SourceText> text) {}

  private static final String EXTENSION = ".sql";
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final int LONGEST_FILE_NAME = 255;

  private Inputs() {}

  static List<Input> of(List<Path> paths, List<String> commands, InputStream standardInput) {
    List<Input> inputs = new ArrayList<>();
    for (Path path : paths.isEmpty() && commands.isEmpty() ? List.of(Path.of("-")) : paths) {
      if (path.toString().equals("-")) {
        SourceText text = read(standardInput);
        inputs.add(new Input("stdin", null, () -> text));
      } else if (Files.isDirectory(path)) {
        filesIn(path).forEach(file -> inputs.add(of(file)));
      } else if (Files.exists(path)) {
        inputs.add(of(path));
      } else {
        throw new IguazuException("cannot read " + path + ": no such file or folder");
      }
    }
    commands.forEach(
        sql -> inputs.add(new Input("command", null, () -> SourceText.of("command", sql))));
    return inputs;
  }

  private static Input of(Path file) {
    String name = file.getFileName().toString();
    String stem = isSql(file) ? name.substring(0, name.length() - EXTENSION.length()) : name;
    if (Files.isRegularFile(file)) {
      return new Input(stem, file, () -> read(file));
    }
    // A pipe can be read only once, however often the batch is repeated.
    SourceText text = read(file);
    return new Input(stem, null, () -> text);
  }

  private static List<Path> filesIn(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      List<Path> files =
          entries
              .filter(entry -> isSql(entry) && !Files.isDirectory(entry))
              .map(file -> Map.entry(naturalKey(file), file))
              .sorted(Map.Entry.<String, Path>comparingByKey().thenComparing(Map.Entry::getValue))
              .map(Map.Entry::getValue)
              .toList();
      if (files.isEmpty()) {
        throw new IguazuException(folder + " holds no " + EXTENSION + " file");
      }
      return files;
    } catch (IOException | UncheckedIOException e) {
      throw FileFailure.reading(folder, e);
    }
  }

  private static boolean isSql(Path file) {
    return file.getFileName().toString().toLowerCase(Locale.ROOT).endsWith(EXTENSION);
  }

  /** Pads each number in a name, so that 2a sorts before 10a. */
  private static String naturalKey(Path file) {
    return DIGITS
        .matcher(file.getFileName().toString())
        .replaceAll(number ->
            "0".repeat(Math.max(0, LONGEST_FILE_NAME - number.group().length())) + number.group());
  }

  static SourceText read(Path file) {
    try {
      return SourceText.of(file.toString(), Files.readString(file));
    } catch (IOException e) {
      throw FileFailure.reading(file, e);
    }
  }

  private static SourceText read(InputStream stream) {
    try {
      return SourceText.of(
          "stdin", UTF_8.newDecoder().decode(ByteBuffer.wrap(stream.readAllBytes())).toString());
    } catch (IOException e) {
      throw FileFailure.reading("standard input", e);
    }
  }
}
