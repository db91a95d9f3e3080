package dev.iguazu.benchmarks.contender;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * DuckDB in memory, timed on preparing a statement. It runs in a process of its own, which holds
 * the clock, because ending that is the one sure way to stop its optimizer.
 */
public final class DuckDb implements Contender {
  private sealed interface Request extends Serializable {}

  private record Load(List<String> script) implements Request {}

  private record Prepare(String sql) implements Request {}

  private record Explain(String sql) implements Request {}

  private record Child(Process process, ObjectOutputStream requests, ObjectInputStream replies) {}

  private static final Duration LONGEST_LOAD = Duration.ofMinutes(10);
  // Enough to have the Java side of the driver compiled.
  private static final int WARM_UP_CALLS = 5_000;

  private final ExecutorService reader = Executors.newSingleThreadExecutor();
  private List<String> script = List.of();
  private @Nullable Child child;

  /** Opens an empty database in this process, which downloads nothing. */
  public static Connection connect() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("max_expression_depth", "100000");
    return DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  @Override
  public void load(Tables tables) throws Exception {
    script = tables.script();
    if (child != null) {
      ask(new Load(script), LONGEST_LOAD);
    }
  }

  @Override
  public double millisToPlan(String sql, Duration limit) throws Exception {
    return (Double) ask(new Prepare(sql), limit);
  }

  /** Whether DuckDB finds from its statistics that part of a query has no rows. */
  public boolean foldsAway(String sql) throws Exception {
    return ((String) ask(new Explain(sql), LONGEST_LOAD)).contains("EMPTY_RESULT");
  }

  private Object ask(Request request, Duration limit) throws Exception {
    if (child == null) {
      // Its native code recurses once for each table, on the stack of the calling thread.
      Process process = ChildJvm.start(List.of("-Xss512m", "-XX:+UseParallelGC"), DuckDb.class);
      child =
          new Child(
              process,
              new ObjectOutputStream(process.getOutputStream()),
              new ObjectInputStream(process.getInputStream()));
      ask(new Load(script), LONGEST_LOAD);
    }
    Child asked = requireNonNull(child);
    Object reply;
    try {
      send(request, asked.requests);
      reply = reader.submit(asked.replies::readObject).get(limit.toNanos(), TimeUnit.NANOSECONDS);
    } catch (IOException | ExecutionException | TimeoutException e) {
      endChild();
      throw e;
    }
    if (reply instanceof SQLException refusal) {
      throw refusal;
    }
    return reply;
  }

  private static void send(Object message, ObjectOutputStream out) throws IOException {
    out.writeObject(message);
    out.reset();
    out.flush();
  }

  private void endChild() {
    if (child != null) {
      child.process.destroyForcibly().onExit().join();
      child = null;
    }
  }

  @Override
  public void close() {
    endChild();
    reader.close();
  }

  /** Answers requests until the parent is gone. */
  public static void main(String[] arguments) throws Exception {
    ObjectOutputStream replies = new ObjectOutputStream(System.out);
    replies.flush();
    ObjectInputStream requests = new ObjectInputStream(System.in);
    try (Connection connection = connect()) {
      for (int i = 0; i < WARM_UP_CALLS; i++) {
        answer(new Prepare("SELECT 1"), connection);
      }
      while (true) {
        try {
          send(answer((Request) requests.readObject(), connection), replies);
        } catch (SQLException refusal) {
          send(refusal, replies);
        } catch (EOFException end) {
          return;
        }
      }
    }
  }

  private static Object answer(Request request, Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return switch (request) {
        case Load(List<String> script) -> {
          statement.execute("DROP SCHEMA IF EXISTS w CASCADE; CREATE SCHEMA w; USE w");
          for (String sql : script) {
            statement.execute(sql);
          }
          yield true;
        }
        case Prepare(String sql) -> {
          long start = System.nanoTime();
          connection.prepareStatement(sql).close();
          yield (System.nanoTime() - start) / 1e6;
        }
        case Explain(String sql) -> {
          try (ResultSet plan = statement.executeQuery("EXPLAIN (FORMAT json) " + sql)) {
            yield plan.next() ? plan.getString(2) : "";
          }
        }
      };
    }
  }
}
