package dev.iguazu.memo;

import org.jetbrains.lincheck.datastructures.Operation;
import org.junit.jupiter.api.Test;

class RecordChunksLincheckTest {
  /** Each record comes from a new allocator, so each grows the directory. */
  public static class Operations {
    private final RecordChunks records = new RecordChunks(1, 0);

    /** Returns what the record reads as once it is written. */
    @Operation
    public long add(int value) {
      int id = records.peek(new Allocator());
      records.chunk(id)[records.offset(id)] += value;
      return records.chunk(id)[records.offset(id)];
    }

    @Operation
    public int chunks() {
      return records.directory().length;
    }
  }

  public static class Specification {
    private int chunks = 1;

    public long add(int value) {
      chunks++;
      return value;
    }

    public int chunks() {
      return chunks;
    }
  }

  @Test
  void noChunkIsLostOrSharedAsTheDirectoryGrows() {
    ModelCheck.check(Operations.class, Specification.class);
  }
}
