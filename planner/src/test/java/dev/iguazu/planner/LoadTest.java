package dev.iguazu.planner;

import static dev.iguazu.planner.Shop.JOIN;
import static dev.iguazu.planner.Shop.reasonOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.PlanningException.Reason;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.xforms.rule.JoinOrder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The queue, deadlines, batches and closing. Nothing here depends on speed. */
@Timeout(60)
class LoadTest {
  @Test
  void searchesThatLastDoNotHoldUpOthers() {
    Gate gate = new Gate();
    try (Planner planner = Shop.planner().cacheBytes(0).build()) {
      List<CompletableFuture<Plan>> held =
          Stream.generate(() -> planner.planAsync(gate.before(JOIN))).limit(7).toList();
      assertThat(planner.planAsync(JOIN).join().exact()).isTrue();
      assertThat(held).noneMatch(Future::isDone);
      gate.open();
      held.forEach(CompletableFuture::join);
    }
  }

  @Test
  void aFullQueueRefusesAndWhatLeavesItMakesRoom() {
    Gate gate = new Gate();
    List<CompletableFuture<Plan>> all = new ArrayList<>();
    CompletableFuture<Plan> abandoned;
    try (Planner planner = Shop.planner().threads(1).queueLength(300).cacheBytes(0).build()) {
      // Besides its one thread, it starts 256 for requests that last.
      Stream.generate(() -> planner.planAsync(gate.before(JOIN))).limit(257).forEach(all::add);
      gate.awaitArrivals(257);
      Request hurried =
          Request.of(JOIN).withOptions(SearchOptions.DEFAULT.withDeadline(Duration.ofMillis(5)));
      assertThat(reasonOf(planner.planAsync(hurried))).isEqualTo(Reason.DEADLINE_PASSED);
      Stream.generate(() -> planner.planAsync(JOIN)).limit(300).forEach(all::add);
      assertThat(reasonOf(planner.planAsync(JOIN))).isEqualTo(Reason.OVERLOADED);
      assertThat(planner.plan(JOIN).exact()).isTrue();
      all.removeLast().cancel(true);
      abandoned = planner.planAsync(JOIN);
      assertThat(abandoned).isNotDone();
      assertThat(planner.counters()).isEqualTo(new Counters(1, 0, 0, 2, 1, 300));
      CompletableFuture<?> unused = abandoned.whenComplete((plan, failure) -> gate.open());
    }
    assertThat(reasonOf(abandoned)).isEqualTo(Reason.CLOSED);
    assertThat(all).allMatch(Future::isDone);
  }

  @Test
  void aBatchKeepsItsOrderAndIsNeverRefused() {
    try (Planner planner = Shop.planner().queueLength(1).build()) {
      List<Future<Plan>> plans =
          planner.planAll(
              IntStream.range(0, 200)
                  .mapToObj(i -> Request.of(i == 7 ? "SELECT x" : "SELECT 1 AS n" + i))
                  .toList());
      assertThat(plans.remove(7).exceptionNow()).isInstanceOf(SourceException.class);
      assertThat(plans)
          .extracting(plan -> plan.resultNow().outputs().getFirst().name())
          .hasSize(199)
          .startsWith("n0", "n1")
          .endsWith("n199");
    }
  }

  @Test
  void aDeadlineEndsASearch() {
    String clique =
        IntStream.range(0, 22)
            .mapToObj(i -> " JOIN purchase p%d ON p%1$d.customer_id = id".formatted(i))
            .collect(Collectors.joining("", "SELECT 1 FROM customer", ""));
    SearchOptions options =
        SearchOptions.DEFAULT
            .withJoinOrder(JoinOrder.EXHAUSTIVE)
            .withDeadline(Duration.ofMillis(300));
    try (Planner planner = Shop.planner().options(options).build()) {
      assertThat(reasonOf(planner.planAsync(clique))).isEqualTo(Reason.DEADLINE_PASSED);
    }
  }

  @Test
  void aClosedPlannerServesNothing() {
    Planner planner = Shop.planner().build();
    planner.plan(JOIN);
    planner.close();
    planner.close();
    assertThatThrownBy(() -> planner.plan(JOIN)).hasMessage("the planner is closed");
    assertThat(reasonOf(planner.planAsync(JOIN))).isEqualTo(Reason.CLOSED);
  }

  @Test
  void plannersShareTheActorSystemOfTheirHost() {
    ActorSystem<Object> host = ActorSystem.create(Behaviors.empty(), "host");
    Planner.Builder guests = Shop.planner().driver(Driver.ACTORS).cacheBytes(0).actorSystem(host);
    try (Planner lasting = guests.build()) {
      try (Planner brief = guests.build()) {
        assertThat(brief.plan(JOIN).root()).isEqualTo(lasting.plan(JOIN).root());
        assertThat(host.printTree()).contains("iguazu-", "worker-1");
      }
      assertThat(lasting.plan(JOIN).counts().jobsByActor()).hasSize(2);
    }
    assertThat(host.getWhenTerminated().toCompletableFuture()).isNotDone();
    try (Planner outliving = guests.build()) {
      outliving.plan(JOIN);
      host.terminate();
      host.getWhenTerminated().toCompletableFuture().join();
      assertThat(outliving.plan(JOIN).exact()).isTrue();
    }
  }

  @Test
  void flightRecorderHearsOfEachRequest(@TempDir Path folder) throws IOException {
    try (Recording recording = new Recording();
        Planner planner = Shop.planner().build()) {
      recording.enable("dev.iguazu.Planning");
      recording.start();
      planner.plan(JOIN);
      planner.plan(Request.of(SourceText.of("again", JOIN)));
      assertThatThrownBy(() -> planner.plan("SELECT x")).isInstanceOf(SourceException.class);
      recording.dump(folder.resolve("run.jfr"));
    }
    assertThat(RecordingFile.readAllEvents(folder.resolve("run.jfr")))
        .extracting(event -> event.getString("query") + " " + event.getString("outcome"))
        .containsExactlyInAnyOrder("query SEARCH", "again CACHE", "query INVALID");
  }

  @Test
  void aDeadlineHoldsWhateverTheSearchAndOtherCallersDo() {
    Gate gate = new Gate();
    Request hurried =
        Request.of(JOIN).withOptions(gate.options.withDeadline(Duration.ofMillis(200)));
    try (Planner planner = Shop.planner().cacheBytes(0).build()) {
      assertThat(
              planner
                  .planAsync(hurried)
                  .handle((plan, failure) -> reasonOf(planner.planAsync(hurried)))
                  .join())
          .isEqualTo(Reason.DEADLINE_PASSED);
    }
  }
}
