package dev.iguazu.planner;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A store whose entries tests can reach. */
final class MapStore implements PlanStore {
  final Map<String, byte[]> entries = new ConcurrentHashMap<>();

  @Override
  public byte[] get(byte[] key) {
    return entries.get(Arrays.toString(key));
  }

  @Override
  public void put(byte[] key, byte[] entry) {
    entries.put(Arrays.toString(key), entry);
  }
}
