package dev.iguazu.planstore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.planner.PlanStore;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.openhft.chronicle.map.ChronicleMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FilePlanStoreTest {
  private static final long BYTES = 2 << 20;

  @TempDir Path folder;

  private FilePlanStore open() {
    FilePlanStore store = FilePlanStore.open(folder.resolve("plans"), BYTES);
    assertThat(store.awaitOpen()).isEmpty();
    return store;
  }

  private static byte[] bytes(int seed, int length) {
    byte[] bytes = new byte[length];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }

  private static byte[] key(int number) {
    return bytes(number, PlanStore.KEY_BYTES);
  }

  private static byte[] entry(int number) {
    return bytes(-number, number % 100 == 99 ? PlanStore.MOST_ENTRY_BYTES / 2 : number * 37 % 9000);
  }

  private static void awaitWorking(PlanStore store) throws InterruptedException {
    for (store.put(key(5), entry(5)); store.get(key(5)) == null; store.put(key(5), entry(5))) {
      Thread.sleep(20);
    }
  }

  @Test
  void entriesOutliveTheStoreAndItsThread() {
    try (FilePlanStore store = open()) {
      store.put(key(1), entry(2));
      store.put(key(1), entry(1));
      store.put(key(3), bytes(3, PlanStore.MOST_ENTRY_BYTES));
      assertThatThrownBy(this::open).hasMessageContaining("open in this process already");
    }
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().startsWith("iguazu-"));
    try (FilePlanStore store = open()) {
      assertThat(store.get(key(1))).isEqualTo(entry(1));
      assertThat(store.get(key(2))).isNull();
      assertThat(store.get(key(3))).hasSize(PlanStore.MOST_ENTRY_BYTES);
    }
    assertThat(folder.toFile().list()).containsExactly("plans");
  }

  @Test
  void aFullStoreDropsItsOldestEntries() throws IOException {
    try (FilePlanStore store = open()) {
      long size = Files.size(folder.resolve("plans"));
      for (int i = 0; i < 5000; i++) {
        store.put(key(i), entry(i));
        assertThat(store.get(key(i))).isEqualTo(entry(i));
      }
      assertThat(IntStream.range(0, 4000)).allMatch(i -> store.get(key(i)) == null);
      assertThat(IntStream.range(4000, 5000).filter(i -> store.get(key(i)) != null).count())
          .isGreaterThan(100);
      assertThat(folder.resolve("plans")).hasSize(size);
    }
  }

  @Test
  void aFileThatIsNoStoreIsLeftUntouched() throws IOException {
    Path file = folder.resolve("plans");
    ChronicleSetup.prepare();
    ChronicleMap.of(Long.class, Long.class).entries(10).createPersistedTo(file.toFile()).close();
    for (byte[] content :
        List.of(
            Files.readAllBytes(file),
            new byte[0],
            bytes(1, 50_000),
            ("!" + EntryMarshaller.class.getName()).getBytes(UTF_8))) {
      Files.write(file, content);
      assertThatThrownBy(this::open)
          .hasMessageEndingWith("is not a plan store, and is left as it is");
      assertThat(file).hasBinaryContent(content);
    }
    assertThatThrownBy(() -> FilePlanStore.open(folder))
        .hasMessageContaining("is not a plan store");
    assertThatThrownBy(() -> FilePlanStore.open(folder.resolve("no/plans")))
        .hasMessageEndingWith("no does not exist");
  }

  @Test
  void damageCostsEntriesAndNothingElse() throws IOException, InterruptedException {
    Random random = new Random(1);
    for (int round = 0; round < (Boolean.getBoolean("iguazu.long") ? 100 : 8); round++) {
      try (FilePlanStore store = open()) {
        for (int i = 0; i < 300; i++) {
          assertThat(store.get(key(i))).isIn(null, entry(i));
          store.put(key(i), entry(i));
        }
        awaitWorking(store);
      }
      try (RandomAccessFile file = new RandomAccessFile(folder.resolve("plans").toFile(), "rw")) {
        int header = 4096;
        if (round % 4 == 3) {
          file.setLength(random.nextLong(header, file.length()));
        }
        for (int blow = 0; blow < 30; blow++) {
          // The locks and the first hash table follow the header.
          file.seek(random.nextLong(header, blow % 2 == 0 ? file.length() : 4L * header));
          file.write(bytes(random.nextInt(), random.nextInt(1, 600)));
        }
      }
    }
  }

  @Test
  void aStoreOfAnotherFormatStartsAfresh() throws IOException, InterruptedException {
    open().close();
    Path file = folder.resolve("plans");
    Charset bytewise = StandardCharsets.ISO_8859_1;
    Files.writeString(
        file,
        Files.readString(file, bytewise).replace("actualSegments: 1", "actualSegments: 9"),
        bytewise);
    try (FilePlanStore store = open()) {
      awaitWorking(store);
    }
  }

  @Test
  void aLockThatIsNeverReleasedIsAMissUntilTheFileIsRepaired()
      throws IOException, InterruptedException {
    try (FilePlanStore store = open()) {
      store.put(key(1), entry(1));
    }
    Process holder = Sharer.start("lock", folder.resolve("plans"));
    holder.destroyForcibly().waitFor();
    try (FilePlanStore store = open()) {
      assertThat(store.get(key(1))).isNull();
      awaitWorking(store);
      assertThat(store.get(key(1))).isEqualTo(entry(1));
    }
  }

  @Test
  @Timeout(1200)
  void killingOneOfTwoProcessesLeavesTheOtherRight() throws IOException, InterruptedException {
    Random random = new Random(1);
    try (FilePlanStore store = open();
        Sharer survivor = new Sharer(store)) {
      for (int round = 0; round < (Boolean.getBoolean("iguazu.long") ? 50 : 3); round++) {
        Process victim = Sharer.start("plan", folder.resolve("plans"));
        try {
          survivor.planUntilHits(random.nextInt(20, 300));
          assertThat(victim.isAlive()).as("the other process has met no wrong plan").isTrue();
        } finally {
          victim.destroyForcibly().waitFor();
        }
        survivor.planUntilHits(100);
      }
    }
  }

  @Test
  void anUnfinishedHeaderIsNotWaitedForAndItsSuccessorIsAsPrivate() throws IOException {
    open().close();
    Path file = folder.resolve("plans");
    byte[] content = Files.readAllBytes(file);
    content[11] = (byte) 0x80;
    Files.write(file, content);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    open().close();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }
}
