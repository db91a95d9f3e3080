package dev.iguazu.benchmarks;

import dev.iguazu.benchmarks.contender.Calcite;
import dev.iguazu.benchmarks.contender.CalciteJoinOrder;
import dev.iguazu.benchmarks.contender.Contender;
import dev.iguazu.benchmarks.contender.DuckDb;
import dev.iguazu.benchmarks.contender.Iguazu;
import dev.iguazu.benchmarks.contender.Postgres;
import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.stress.oracle.Folders;
import dev.iguazu.stress.oracle.PostgresServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The peers that this machine has, and a scratch folder that all of them can read. */
final class Peers implements AutoCloseable {
  private static final Duration STRETCH_OF_WARM_UP = Duration.ofSeconds(3);

  private final Map<Peer, Contender> present = new EnumMap<>(Peer.class);
  private final DuckDb duckDb = new DuckDb();
  private final Path scratch;
  private final Thread onInterrupt = new Thread(this::removeTraces);
  private volatile @Nullable PostgresServer server;

  Peers() throws IOException {
    scratch = Files.createTempDirectory("iguazu-benchmark");
    Files.setPosixFilePermissions(scratch, PosixFilePermissions.fromString("rwxr-xr-x"));
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    present.put(Peer.DUCKDB, duckDb);
    present.put(Peer.CALCITE_HEURISTIC, new Calcite(CalciteJoinOrder.HEURISTIC));
    present.put(Peer.CALCITE_DPHYP, new Calcite(CalciteJoinOrder.DPHYP));
    present.put(Peer.CALCITE_VOLCANO, new Calcite(CalciteJoinOrder.VOLCANO));
    try {
      PostgresServer started = new PostgresServer(scratch.resolve("postgres"));
      server = started;
      AtomicReference<@Nullable Tables> loaded = new AtomicReference<>();
      present.put(Peer.POSTGRES, new Postgres(started, loaded, false));
      present.put(Peer.POSTGRES_EXHAUSTIVE, new Postgres(started, loaded, true));
    } catch (IOException | SQLException e) {
      System.err.println("Skipping PostgreSQL (POSTGRES_BIN names its folder): " + e.getMessage());
    }
  }

  Path scratch() {
    return scratch;
  }

  DuckDb duckDb() {
    return duckDb;
  }

  @Nullable Postgres postgres() {
    return (Postgres) present.get(Peer.POSTGRES);
  }

  String postgresVersion() throws IOException {
    PostgresServer started = server;
    return started == null ? "PostgreSQL was missing" : "PostgreSQL is " + started.version();
  }

  /** Returns Iguazu's entry, and then those of the peers. */
  List<Contest.Entry> beside(Iguazu iguazu, ToIntFunction<Peer> limitMillis) {
    List<Contest.Entry> entries = new ArrayList<>();
    entries.add(new Contest.Entry("Iguazu", iguazu, Duration.ZERO));
    present.forEach((peer, contender) ->
        entries.add(
            new Contest.Entry(
                peer.label, contender, Duration.ofMillis(limitMillis.applyAsInt(peer)))));
    return entries;
  }

  /** Loads the peers that run on this virtual machine, and lets it compile them. */
  void warmUp(Tables tables, List<String> queries) throws Exception {
    List<Contender> compiled = present.values().stream().filter(Calcite.class::isInstance).toList();
    for (Contender contender : compiled) {
      contender.load(tables);
    }
    Contest.untilCompiled(
        () -> compiled.forEach(each -> Contest.warmUp(each, queries, STRETCH_OF_WARM_UP)));
  }

  @Override
  public void close() {
    present.values().forEach(Contender::close);
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
    removeTraces();
  }

  private void removeTraces() {
    try {
      PostgresServer started = server;
      if (started != null) {
        started.close();
      }
      Folders.delete(scratch);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
