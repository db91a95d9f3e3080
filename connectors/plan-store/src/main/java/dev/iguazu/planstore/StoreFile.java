package dev.iguazu.planstore;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.planner.PlanStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.openhft.chronicle.map.ChronicleMap;
import net.openhft.chronicle.map.ChronicleMapBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Makes, repairs and opens the file of a store. Making and repairing work on a draft, which then
 * takes the file's name. So no process ever sees half a file, or needs the others to close theirs.
 */
final class StoreFile {
  private static final int HEADER_BYTES = 16 << 10;
  private static final int TEXT_OFFSET = Long.BYTES + Integer.BYTES;
  private static final int CHUNK_BYTES = 512;
  private static final int CHUNKS_PER_ENTRY = 2;

  /**
   * Evicting walks a whole segment under its lock, which must take far less than others will wait.
   */
  private static final long SEGMENT_BYTES = 4L << 20;

  private static final String DRAFT_SUFFIX = ".draft";

  private final Path path;
  private final long bytes;

  StoreFile(Path path, long bytes) {
    this.path = path;
    this.bytes = bytes;
  }

  /** Whether there is something of this name that is no plan store. */
  boolean isForeign() throws IOException {
    if (!Files.isRegularFile(path)) {
      return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }
    try (InputStream in = Files.newInputStream(path)) {
      String header = new String(in.readNBytes(HEADER_BYTES), StandardCharsets.ISO_8859_1);
      // Chronicle Map starts with a hash and a length, and then describes the map in text.
      return !(header.startsWith("!net.openhft.chronicle.map.VanillaChronicleMap", TEXT_OFFSET)
          && header.contains("!" + EntryMarshaller.class.getName()));
    }
  }

  /** Returns what tells the file from a successor of the same name, or null if there is none. */
  @Nullable Object identity() {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      return Objects.requireNonNullElse(file.fileKey(), file.creationTime());
    } catch (IOException gone) {
      return null;
    }
  }

  void createIfAbsent() throws IOException {
    if (!Files.exists(path)) {
      publish(this::create, false);
    }
  }

  /**
   * Opens the file. A store that will not open, as one of an old format, is replaced by an empty
   * one.
   */
  ChronicleMap<byte[], byte[]> open() throws IOException {
    refuseIfForeign();
    try {
      checkHeaderIsFinished();
      return builder().createPersistedTo(path.toFile());
    } catch (IOException | RuntimeException unreadable) {
      if (!Files.isWritable(path)) {
        throw new IOException("it may not be written", unreadable);
      }
      publish(this::create, true);
      return builder().createPersistedTo(path.toFile());
    }
  }

  /** Replaces the file by a copy that has its whole entries, and no lock held. */
  void repair() throws IOException {
    refuseIfForeign();
    try {
      checkHeaderIsFinished();
      publish(
          draft -> {
            Files.copy(path, draft, StandardCopyOption.COPY_ATTRIBUTES);
            builder().recoverPersistedTo(draft.toFile(), false, corruption -> {}).close();
          },
          true);
    } catch (IOException | RuntimeException | AssertionError beyondRepair) {
      publish(this::create, true);
    }
  }

  void refuseIfForeign() throws IOException {
    if (isForeign()) {
      throw new IguazuException(path + " is not a plan store, and is left as it is");
    }
  }

  private ChronicleMapBuilder<byte[], byte[]> builder() {
    int segments = (int) Math.ceilDiv(bytes, SEGMENT_BYTES);
    long chunksPerSegment = bytes / CHUNK_BYTES / segments;
    EntryMarshaller marshaller = new EntryMarshaller();
    return ChronicleMapBuilder.of(byte[].class, byte[].class)
        .constantKeySizeBySample(new byte[PlanStore.KEY_BYTES])
        .valueMarshallers(marshaller, marshaller)
        .actualSegments(segments)
        .actualChunkSize(CHUNK_BYTES)
        .actualChunksPerSegmentTier(chunksPerSegment)
        .entriesPerSegment(chunksPerSegment / CHUNKS_PER_ENTRY)
        .entries(chunksPerSegment / CHUNKS_PER_ENTRY * segments)
        .allowSegmentTiering(false)
        .checksumEntries(true)
        .sparseFile(false)
        .skipCloseOnExitHook(true);
  }

  private void create(Path draft) throws IOException {
    if (Files.getFileStore(folder()).getUsableSpace() < bytes + bytes / 8) {
      throw new IOException("the disk is full");
    }
    builder().createPersistedTo(draft.toFile()).close();
  }

  private interface Drafting {
    void write(Path draft) throws IOException;
  }

  private void publish(Drafting drafting, boolean replaces) throws IOException {
    removeOrphanedDrafts();
    Path draft = path.resolveSibling(draftPrefix() + ProcessHandle.current().pid() + DRAFT_SUFFIX);
    try {
      drafting.write(draft);
      allocate(draft);
      if (replaces) {
        refuseIfForeign();
        copyAccess(draft);
        Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
      } else {
        Files.move(draft, path);
      }
    } catch (FileAlreadyExistsException anotherWasFirst) {
      // Its file is as good.
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** A successor is open to those whom the file was, and to nobody else. */
  private void copyAccess(Path draft) throws IOException {
    PosixFileAttributeView successor =
        Files.getFileAttributeView(draft, PosixFileAttributeView.class);
    if (successor != null) {
      PosixFileAttributes old = Files.readAttributes(path, PosixFileAttributes.class);
      successor.setPermissions(old.permissions());
      successor.setGroup(old.group());
    }
  }

  /**
   * Chronicle Map would wait a minute for a header that says it is unfinished, as none of ours is.
   */
  private void checkHeaderIsFinished() throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      int length =
          ByteBuffer.wrap(in.readNBytes(TEXT_OFFSET))
              .order(ByteOrder.LITTLE_ENDIAN)
              .getInt(Long.BYTES);
      if (length <= 0 || length > HEADER_BYTES) {
        throw new IOException("the header is damaged");
      }
    }
  }

  /**
   * Writes each block once. A full disk is then an error here, and not a fault on mapped memory.
   */
  private static void allocate(Path file) throws IOException {
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      ByteBuffer block = ByteBuffer.allocate(1 << 20);
      for (long at = 0; channel.read(block.clear(), at) > 0; ) {
        at += channel.write(block.flip(), at);
      }
    }
  }

  /** Those of processes that were killed, one of which may have had this process's id. */
  private void removeOrphanedDrafts() throws IOException {
    Pattern name =
        Pattern.compile(Pattern.quote(draftPrefix()) + "(\\d{1,18})" + Pattern.quote(DRAFT_SUFFIX));
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder())) {
      for (Path file : files) {
        Matcher draft = name.matcher(String.valueOf(file.getFileName()));
        if (draft.matches()
            && ProcessHandle.of(Long.parseLong(draft.group(1)))
                .filter(owner -> !owner.equals(ProcessHandle.current()))
                .isEmpty()) {
          Files.deleteIfExists(file);
        }
      }
    }
  }

  private String draftPrefix() {
    return "." + path.getFileName() + ".";
  }

  private Path folder() {
    return requireNonNull(path.getParent());
  }
}
