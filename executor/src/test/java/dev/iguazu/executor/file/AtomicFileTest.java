package dev.iguazu.executor.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
  @Test
  void aFailedWriteLeavesTheOldFileAndNothingElse(@TempDir Path folder) {
    Path file = folder.resolve("out.txt");
    AtomicFile.write(file, out -> out.write("old"));
    assertThatThrownBy(() ->
            AtomicFile.write(
                file,
                out -> {
                  out.write("new");
                  throw new IOException("disk full");
                }))
        .hasMessage("cannot write " + file + ": disk full");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out.txt");
  }
}
