package dev.iguazu.planner;

import static dev.iguazu.planner.Shop.JOIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PlanCacheTest {
  @Test
  void concurrentRequestsShareOneSearch() {
    Gate gate = new Gate();
    try (Planner planner = Shop.planner().threads(8).build()) {
      List<CompletableFuture<Plan>> plans =
          Stream.generate(() -> planner.planAsync(gate.before(JOIN))).limit(8).toList();
      gate.awaitArrivals(1);
      while (planner.counters().waiting() > 0) {
        Thread.onSpinWait();
      }
      gate.open();
      assertThat(plans.stream().map(plan -> plan.join().root()).distinct()).hasSize(1);
      assertThat(planner.counters()).isEqualTo(new Counters(1, 7, 0, 0, 0, 0));
    }
  }

  @Test
  void eachWhoSharesASearchKeepsItsOwnFate() {
    Gate gate = new Gate();
    try (Planner planner = Shop.planner().build()) {
      CompletableFuture<Plan> leader = planner.planAsync(gate.before(JOIN));
      gate.awaitArrivals(1);
      CompletableFuture<Plan> patient = planner.planAsync(gate.before(JOIN));
      Request hurried =
          Request.of(JOIN).withOptions(gate.options.withDeadline(Duration.ofMillis(50)));
      assertThatThrownBy(() -> planner.plan(hurried)).hasMessageContaining("deadline");
      leader.cancel(true);
      gate.awaitArrivals(1);
      gate.open();
      assertThat(patient.join().origin()).isEqualTo(Plan.Origin.SEARCH);
    }
  }

  @Test
  void aSmallCacheForgets() {
    try (Planner planner = Shop.planner().cacheBytes(50_000).build()) {
      for (int i = 0; i < 400; i++) {
        planner.plan(JOIN + " WHERE id = " + i % 200);
      }
      assertThat(planner.counters().cacheHits()).isLessThan(100);
    }
  }

  @Test
  void aDamagedEntryOfAStoreIsAMiss() {
    MapStore store = new MapStore();
    try (Planner planner = Shop.planner().cacheBytes(0).planStore(store).build()) {
      planner.plan("SELECT 1");
      byte[] another = store.entries.values().iterator().next();
      store.entries.clear();
      Plan right = planner.plan(JOIN);
      String key = store.entries.keySet().iterator().next();
      byte[] whole = store.entries.get(key);
      List<byte[]> wrong = new ArrayList<>(List.of(another, new byte[0]));
      for (int at = 0; at < whole.length; at += 17) {
        wrong.add(Arrays.copyOf(whole, at));
        wrong.add(whole.clone());
        wrong.getLast()[at] ^= 1;
      }
      for (byte[] entry : wrong) {
        store.entries.put(key, entry);
        assertThat(planner.plan(JOIN).root()).isEqualTo(right.root());
      }
      assertThat(planner.counters().storeHits()).isZero();
      assertThat(planner.plan(JOIN).origin()).isEqualTo(Plan.Origin.STORE);
    }
  }

  @Test
  void aDeepPlanIsStoredToo() {
    String chain =
        IntStream.range(1, 200)
            .mapToObj(i -> " LEFT JOIN purchase p%d ON p%1$d.total = p%d.total".formatted(i, i - 1))
            .collect(Collectors.joining("", "SELECT 1 FROM purchase p0", ""));
    try (Planner planner = Shop.planner().cacheBytes(0).planStore(new MapStore()).build()) {
      assertThat(planner.plan(chain).explain()).isEqualTo(planner.plan(chain).explain());
      assertThat(planner.counters().storeHits()).isOne();
    }
  }

  @Test
  void foldedConstantsCountTowardsItsSize() {
    try (Planner planner = Shop.planner().cacheBytes(100_000).build()) {
      planner.plan("SELECT repeat('x', 200000) FROM note");
      assertThat(planner.plan("SELECT repeat('x', 200000) FROM note").origin())
          .isEqualTo(Plan.Origin.SEARCH);
    }
  }
}
