package dev.iguazu.stress.oracle;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A throwaway PostgreSQL server on the loopback address, behind a random password. */
public final class PostgresServer implements AutoCloseable {
  private static final String BINARIES_VARIABLE = "POSTGRES_BIN";
  private static final boolean IS_ROOT = "root".equals(System.getProperty("user.name"));
  // PostgreSQL will not run as root.
  private static final String STAND_IN = "nobody";
  private static final String SETTINGS =
      "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c jit=off -c autovacuum=off"
          + " -c fsync=off -c wal_level=minimal -c max_wal_senders=0 -c max_wal_size=4GB"
          + " -c shared_buffers=4GB -c max_locks_per_transaction=1024 -p ";

  private final Path binaries;
  private final Path folder;
  private final int port;
  private final String password = UUID.randomUUID().toString();

  /** Starts a server in a new folder, which must be within reach of all users if this is root. */
  public PostgresServer(Path folder) throws IOException {
    this.folder = folder;
    Files.createDirectory(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    this.binaries = findBinaries();
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      this.port = free.getLocalPort();
    }
    Files.writeString(folder.resolve("password"), password);
    if (IS_ROOT) {
      run(folder, List.of("chown", "-R", STAND_IN, "."));
    }
    tool(
        "initdb",
        "-Utester",
        "--pwfile=password",
        "-Ascram-sha-256",
        "--no-locale",
        "-EUTF8",
        "-N");
    tool("pg_ctl", "start", "-l", "log", "-o", SETTINGS + port);
  }

  /** Starts one in a folder that goes with it. */
  public static PostgresServer inTemporaryFolder() throws IOException {
    return new PostgresServer(
        Path.of(System.getProperty("java.io.tmpdir"), "postgres-" + UUID.randomUUID()));
  }

  /**
   * Whether PostgreSQL's programs are in the folder that POSTGRES_BIN, or else pg_config, names.
   */
  public static boolean isInstalled() {
    try {
      return Files.isExecutable(findBinaries().resolve("initdb"));
    } catch (IOException absent) {
      return false;
    }
  }

  private static Path findBinaries() throws IOException {
    String named = System.getenv(BINARIES_VARIABLE);
    return Path.of(named != null ? named : run(Path.of("."), List.of("pg_config", "--bindir")))
        .toAbsolutePath();
  }

  /** Returns its JDBC URL, which holds the password and can take more parameters. */
  public String url() {
    return urlWithoutPassword() + "&password=" + password;
  }

  public String urlWithoutPassword() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=tester";
  }

  public String password() {
    return password;
  }

  public String version() throws IOException {
    return run(folder, List.of(binaries.resolve("pg_ctl").toString(), "--version"))
        .replaceFirst("\\D*(\\S+).*", "$1");
  }

  private void tool(String name, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    if (IS_ROOT) {
      command.addAll(List.of("runuser", "-u", STAND_IN, "--"));
    }
    command.addAll(List.of(binaries.resolve(name).toString(), "-D", "data"));
    command.addAll(List.of(arguments));
    run(folder, command);
  }

  private static String run(Path folder, List<String> command) throws IOException {
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(String.join(" ", command) + " failed: " + output.strip());
    }
    return output.strip();
  }

  @Override
  public void close() throws IOException {
    tool("pg_ctl", "stop", "-m", "immediate");
    Folders.delete(folder);
  }
}
