package dev.iguazu.sql;

import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.ColumnValues;
import dev.iguazu.algebra.statistics.Degrees;
import dev.iguazu.algebra.statistics.Sample;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;

/**
 * Writes statistics as {@link StatisticsFile} reads them, in order of name and with a line for each
 * column.
 */
public final class StatisticsWriter {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .build();

  private final JsonGenerator json;

  private StatisticsWriter(JsonGenerator json) {
    this.json = json;
  }

  public static void write(Statistics statistics, Writer out) throws IOException {
    try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), out)) {
      json.writeStartObject()
          .writeNumberProperty("version", StatisticsFile.VERSION)
          .writeObjectPropertyStart("tables");
      new TreeMap<>(statistics.tables()).forEach(new StatisticsWriter(json)::table);
      json.writeEndObject().writeEndObject().writeRaw('\n');
    } catch (JacksonIOException e) {
      throw e.getCause();
    }
  }

  private void table(String name, TableStatistics table) {
    json.writeRaw('\n').writeObjectPropertyStart(name);
    property("rows", table.rows());
    json.writeObjectPropertyStart("columns");
    new TreeMap<>(table.columns()).forEach(this::column);
    json.writeEndObject().writeEndObject();
  }

  private void column(String name, ColumnStatistics column) {
    json.writeRaw('\n').writeObjectPropertyStart(name);
    property("distinct", column.distinct());
    property("nullFraction", column.nullFraction());
    property("min", column.min());
    property("max", column.max());
    property("sortedness", column.sortedness());
    if (column.values() != null) {
      values(column.values());
    }
    json.writeEndObject();
  }

  private void values(ColumnValues values) {
    property("type", values.type().toString());
    list("commonValues", values.common().size(), i -> values.common().get(i).value());
    list("commonShares", values.common().size(), i -> values.common().get(i).share());
    list("histogram", values.histogram().size(), values.histogram()::get);
    Degrees degrees = values.degrees();
    if (degrees != null) {
      property("degreeRate", degrees.rate());
      list("degreeValues", degrees.size(), i -> Values.fromLong(degrees.value(i), values.type()));
      list("degreeCounts", degrees.size(), degrees::count);
    }
    Sample sample = values.sample();
    if (sample != null) {
      list("sample", sample.size(), sample::get);
    }
  }

  private void list(String key, int size, IntFunction<@Nullable Object> element) {
    if (size > 0) {
      json.writeArrayPropertyStart(key);
      IntStream.range(0, size).forEach(i -> value(element.apply(i)));
      json.writeEndArray();
    }
  }

  private void property(String key, @Nullable Object value) {
    if (value != null) {
      json.writeName(key);
      value(value);
    }
  }

  private void value(@Nullable Object value) {
    switch (value) {
      case null -> json.writeNull();
      case Long integer -> json.writeNumber(integer);
      case BigDecimal decimal -> json.writeNumber(decimal);
      case Double real when Double.isFinite(real) -> json.writeNumber(Values.format(real));
      default -> json.writeString(Values.format(value));
    }
  }
}
