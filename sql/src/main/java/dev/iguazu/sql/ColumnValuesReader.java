package dev.iguazu.sql;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.statistics.ColumnValues;
import dev.iguazu.algebra.statistics.Degrees;
import dev.iguazu.algebra.statistics.Sample;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Reads the keys of a column's entry that hold values from its data. Their type may come after
 * them.
 */
final class ColumnValuesReader {
  private static final Pattern DECIMAL =
      Pattern.compile("decimal\\((\\d{1,2}),(\\d{1,2})\\)", Pattern.CASE_INSENSITIVE);

  private final JsonParser json;
  private final Supplier<Position> here;
  private final Map<String, List<@Nullable String>> lists = new HashMap<>();
  private @Nullable DataType type;
  private double degreeRate = 1;

  ColumnValuesReader(JsonParser json, Supplier<Position> here, @Nullable DataType declared) {
    this.json = json;
    this.here = here;
    this.type = declared;
  }

  /** Reads the value of a key, or skips it if the key is unknown. */
  void read(String key) {
    switch (key) {
      case "type" -> type = typeNamed(json.currentToken().isScalarValue() ? json.getString() : "");
      case "degreeRate" -> {
        degreeRate = json.currentToken().isNumeric() ? json.getDoubleValue() : -1;
        if (!(degreeRate >= 0 && degreeRate <= 1)) {
          throw new SourceException(here.get(), "\"degreeRate\" must be a number from 0 to 1");
        }
      }
      case "commonValues", "commonShares", "histogram", "degreeValues", "degreeCounts", "sample" ->
          lists.put(key, list(key));
      default -> json.skipChildren();
    }
  }

  /** Returns what was read, or null if that is nothing or of an unknown type. */
  @Nullable ColumnValues values(Position entry) {
    DataType known = type;
    if (known == null || lists.isEmpty()) {
      return null;
    }
    try {
      List<@Nullable String> sampled = lists.get("sample");
      return new ColumnValues(
          known,
          common(known),
          histogram(known),
          lists.containsKey("degreeValues") && Degrees.suit(known) ? degrees(known) : null,
          sampled == null || sampled.isEmpty()
              ? null
              : new Sample(
                  sampled.stream()
                      .<@Nullable Object>map(
                          text -> text == null ? null : Values.parse(text, known))
                      .toList()));
    } catch (EvaluationException e) {
      throw new SourceException(entry, "in this column's entry, " + e.getMessage());
    }
  }

  private List<ColumnValues.Common> common(DataType known) {
    List<Object> values = parsed("commonValues", known);
    List<Object> shares = parsed("commonShares", DataType.DOUBLE);
    require(
        values.size() == shares.size()
            && Lists.all(shares, share -> (Double) share >= 0 && (Double) share <= 1),
        "\"commonShares\" needs a number from 0 to 1 for each of \"commonValues\"");
    return IntStream.range(0, values.size())
        .mapToObj(i -> new ColumnValues.Common(values.get(i), (Double) shares.get(i)))
        .toList();
  }

  /** Its source may have ordered text by another collation. */
  private List<Object> histogram(DataType known) {
    return parsed("histogram", known).stream().sorted(Values::compare).toList();
  }

  private Degrees degrees(DataType known) {
    long[] values = parsed("degreeValues", known).stream().mapToLong(Values::toLong).toArray();
    long[] counts =
        parsed("degreeCounts", DataType.BIGINT).stream().mapToLong(Values::toLong).toArray();
    require(
        IntStream.range(1, values.length).allMatch(i -> values[i - 1] < values[i]),
        "\"degreeValues\" must ascend");
    require(
        values.length == counts.length && Arrays.stream(counts).allMatch(count -> count > 0),
        "\"degreeCounts\" needs a count above 0 for each of \"degreeValues\"");
    return new Degrees(values, counts, degreeRate);
  }

  private List<Object> parsed(String key, DataType as) {
    List<Object> values = new ArrayList<>();
    for (String text : lists.getOrDefault(key, List.of())) {
      require(text != null, "\"" + key + "\" cannot hold null");
      values.add(Values.parse(requireNonNull(text), as));
    }
    return values;
  }

  private List<@Nullable String> list(String key) {
    List<@Nullable String> texts = new ArrayList<>();
    boolean isList = json.currentToken() == JsonToken.START_ARRAY;
    while (isList && json.nextToken() != JsonToken.END_ARRAY) {
      isList = json.currentToken().isScalarValue();
      texts.add(json.currentToken() == JsonToken.VALUE_NULL ? null : json.getString());
    }
    if (!isList) {
      throw new SourceException(here.get(), "\"" + key + "\" must be a list of single values");
    }
    return texts;
  }

  private DataType typeNamed(String name) {
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      int precision = Integer.parseInt(decimal.group(1));
      int scale = Integer.parseInt(decimal.group(2));
      if (precision >= 1 && precision <= DataType.MAX_PRECISION && scale <= precision) {
        return DataType.decimal(precision, scale);
      }
    }
    return Stream.of(TypeKind.values())
        .filter(kind -> kind != TypeKind.DECIMAL)
        .map(kind -> new DataType(kind, 0, 0))
        .filter(each -> each.toString().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new SourceException(here.get(), "\"" + name + "\" is no type"));
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new EvaluationException(otherwise);
    }
  }
}
