package dev.iguazu.benchmarks.hosts;

import dev.iguazu.benchmarks.StoredWorkload;
import java.time.Duration;
import java.util.List;

public final class SparkHost implements Host {
 SparkHost(StoredWorkload w) {}
 public Race race(String sql, int runs, Duration limit) { return null; }
 public List<List<String>> joinsNotFollowed(String sql) { return null; }
 public void close() {}
}
