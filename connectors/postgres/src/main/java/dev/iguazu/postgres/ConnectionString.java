package dev.iguazu.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.IguazuException;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** A JDBC URL or a PostgreSQL URI, taken apart so that no message can show its password. */
public final class ConnectionString {
  private static final Pattern FORM =
      Pattern.compile(
          "(?:jdbc:)?postgres(?:ql)?:(?://(?:(?<user>[^:@/?]*)(?::(?<password>[^?]*))?@)?(?<host>[^/?]*)/?)?(?<database>[^?]*)(?:\\?(?<query>.*))?");
  private static final String HOSTS = "(?:(?:[\\w.-]++|\\[[\\p{XDigit}:.]+])(?::\\d+)?,?)*";
  private static final Pattern SECRETS =
      Pattern.compile("(?i)(?<=password=)[^&\\s]+|(?<=:)[^\\s:/@]+(?=@)");
  private static final Map<String, String> DEFAULTS_FROM_ENVIRONMENT =
      Map.of("PGUSER", "user", "PGPASSWORD", "password", "PGSSLMODE", "sslmode");

  private final String url;
  private final Properties properties = new Properties();

  /** The driver itself looks in the password file and the service file, as {@code psql} does. */
  ConnectionString(String text, Map<String, String> environment) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches() || (parts.group("host") != null && !parts.group("host").matches(HOSTS))) {
      throw new IguazuException(
          "a connection string looks like jdbc:postgresql://host:5432/database?user=name");
    }
    properties.setProperty("ApplicationName", "iguazu");
    DEFAULTS_FROM_ENVIRONMENT.forEach(
        (variable, property) -> set(property, environment.get(variable)));
    for (String part : List.of("user", "password")) {
      // A plus is no blank in this part of a URI.
      set(part, parts.group(part) == null ? null : decoded(parts.group(part).replace("+", "%2B")));
    }
    List<String> kept = new ArrayList<>();
    for (String parameter : Objects.requireNonNullElse(parts.group("query"), "").split("&", -1)) {
      String[] nameAndValue = parameter.split("=", 2);
      if (nameAndValue.length == 2
          && nameAndValue[0].toLowerCase(Locale.ROOT).endsWith("password")) {
        set(nameAndValue[0], decoded(nameAndValue[1]));
      } else if (!parameter.isEmpty()) {
        kept.add(parameter);
      }
    }
    this.url =
        "jdbc:postgresql:"
            + (parts.group("host") == null ? "" : "//" + parts.group("host") + "/")
            + parts.group("database")
            + (kept.isEmpty() ? "" : "?" + String.join("&", kept));
  }

  private void set(String property, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      properties.setProperty(property, value);
    }
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException quotesTheText) {
      throw new IguazuException("a % in a connection string must be written %25");
    }
  }

  /** Masks the passwords of any connection strings in a text. */
  public static String withoutPasswords(String text) {
    return text.contains("postgres") ? SECRETS.matcher(text).replaceAll("***") : text;
  }

  Connection connect() {
    // What follows an & that was not escaped may be the end of a password.
    String address = url.split("\\?", 2)[0];
    try {
      Connection connection = new Driver().connect(url, properties);
      return requireNonNull(connection);
    } catch (SQLException e) {
      throw new IguazuException(
          "cannot connect to "
              + address
              + ": "
              + String.valueOf(e.getMessage()).replace(url, address));
    }
  }
}
