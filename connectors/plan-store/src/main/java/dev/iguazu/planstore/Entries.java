package dev.iguazu.planstore;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.PlanningException;
import dev.iguazu.planner.PlanStore;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import net.openhft.chronicle.hash.ChecksumEntry;
import net.openhft.chronicle.hash.Data;
import net.openhft.chronicle.hash.SegmentLock;
import net.openhft.chronicle.hash.locks.InterProcessLock;
import net.openhft.chronicle.map.ChronicleMap;
import net.openhft.chronicle.map.ExternalMapQueryContext;
import net.openhft.chronicle.map.MapAbsentEntry;
import net.openhft.chronicle.map.MapEntry;
import net.openhft.chronicle.map.MapSegmentContext;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one open file, each after the time when it was put. No operation waits long for a
 * lock, which a process that was killed may hold for ever. Thread-safe.
 */
final class Entries implements AutoCloseable {
  /** Says that a lock stays held or that an entry is damaged, so that the file needs repair. */
  static final class Unsound extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unsound(String message) {
      super(message);
    }
  }

  /** A living holder needs microseconds, unless it has lost its core. */
  private static final long LOCK_MILLIS = 250;

  private static final int STAMP_BYTES = Long.BYTES;

  /** A full segment gives up the oldest of every so many entries. */
  private static final int EVICTED_ONE_IN = 4;

  /** So many empty a sound segment of any size. */
  private static final int MOST_EVICTIONS = 60;

  private final ChronicleMap<byte[], byte[]> map;

  Entries(ChronicleMap<byte[], byte[]> map) {
    this.map = map;
  }

  byte @Nullable [] get(byte[] key) {
    try (ExternalMapQueryContext<byte[], byte[], ?> query = map.queryContext(key)) {
      // Testing a checksum takes more than the read lock.
      acquire(query.updateLock());
      MapEntry<byte[], byte[]> entry = query.entry();
      if (entry == null) {
        return null;
      }
      byte[] stamped = checked(entry).get();
      return Arrays.copyOfRange(stamped, STAMP_BYTES, stamped.length);
    }
  }

  void put(byte[] key, byte[] entry) {
    Instant now = Instant.now();
    byte[] stamped =
        ByteBuffer.allocate(STAMP_BYTES + entry.length)
            .putLong(ChronoUnit.MICROS.between(Instant.EPOCH, now))
            .put(entry)
            .array();
    int full = tryPut(key, stamped);
    for (int round = 0; full >= 0; round++) {
      if (!evictFrom(full) || round == MOST_EVICTIONS) {
        throw new Unsound("evicting makes no room");
      }
      full = tryPut(key, stamped);
    }
  }

  /** Returns the key's segment if that has no room, and else -1. */
  private int tryPut(byte[] key, byte[] stamped) {
    try (ExternalMapQueryContext<byte[], byte[], ?> query = map.queryContext(key)) {
      lockAndClear(query);
      MapAbsentEntry<byte[], byte[]> place = requireNonNull(query.absentEntry());
      try {
        place.doInsert(query.wrapValueAsData(stamped));
        return -1;
      } catch (IllegalStateException noRoom) {
        return query.segmentIndex();
      }
    }
  }

  /** Returns whether there was anything to evict. */
  private boolean evictFrom(int segment) {
    List<Map.Entry<Long, byte[]>> keysByStamp = new ArrayList<>();
    try (MapSegmentContext<byte[], byte[], ?> entries = map.segmentContext(segment)) {
      // The walk would wait a minute for this lock, and for another to remove anything.
      acquire(((SegmentLock) entries).updateLock());
      entries.forEachSegmentEntry(entry ->
          keysByStamp.add(
              Map.entry(
                  stampOf(checked(entry)), entry.key().getUsing(new byte[PlanStore.KEY_BYTES]))));
    }
    keysByStamp.sort(Map.Entry.comparingByKey());
    keysByStamp
        .subList(0, Math.ceilDiv(keysByStamp.size(), EVICTED_ONE_IN))
        .forEach(oldest -> remove(oldest.getValue()));
    return !keysByStamp.isEmpty();
  }

  private void remove(byte[] key) {
    try (ExternalMapQueryContext<byte[], byte[], ?> query = map.queryContext(key)) {
      lockAndClear(query);
    }
  }

  private static void lockAndClear(ExternalMapQueryContext<byte[], byte[], ?> query) {
    acquire(query.writeLock());
    MapEntry<byte[], byte[]> earlier = query.entry();
    if (earlier != null) {
      checked(earlier);
      earlier.doRemove();
    }
  }

  private static long stampOf(Data<byte[]> value) {
    byte[] stamp = new byte[STAMP_BYTES];
    value.bytes().read(value.offset(), stamp, 0, STAMP_BYTES);
    return ByteBuffer.wrap(stamp).getLong();
  }

  /** Chronicle Map trusts an entry's size, and would read or free whatever that covers. */
  private static Data<byte[]> checked(MapEntry<byte[], byte[]> entry) {
    Data<byte[]> value = entry.value();
    if (value.size() < STAMP_BYTES
        || value.size() > STAMP_BYTES + PlanStore.MOST_ENTRY_BYTES
        || value.offset() + value.size() + Integer.BYTES > value.bytes().capacity()
        || !((ChecksumEntry) entry).checkSum()) {
      throw new Unsound("an entry is damaged");
    }
    return value;
  }

  private static void acquire(InterProcessLock lock) {
    try {
      if (!lock.tryLock(LOCK_MILLIS, TimeUnit.MILLISECONDS)) {
        throw new Unsound("a lock stays held");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw PlanningException.cancelled();
    }
  }

  @Override
  public void close() {
    map.close();
  }
}
