package dev.iguazu.cli;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.planner.PlanJson;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/** One line of JSON for each query: its rows if it was run, else its plan, or its error. */
final class JsonLines implements Format {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .build();

  @Override
  public String extension() {
    return "json";
  }

  @Override
  public String introduction(String query, boolean isFirst) {
    return "";
  }

  @Override
  public void write(Report report, Writer out) throws IOException {
    try {
      if (report.result() == null) {
        PlanJson.write(report.query(), report.plan(), report.profile(), out);
      } else {
        writeObject(report.query(), out, json -> writeRows(report, json));
      }
    } finally {
      out.write('\n');
    }
  }

  @Override
  public String failure(String query, String message) {
    StringWriter text = new StringWriter();
    writeObject(query, text, json -> json.writeStringProperty("error", message));
    return text + "\n";
  }

  private static void writeObject(String query, Writer out, Consumer<JsonGenerator> properties) {
    try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), out)) {
      json.writeStartObject().writeStringProperty("query", query);
      properties.accept(json);
      json.writeEndObject();
    }
  }

  private static void writeRows(Report report, JsonGenerator json) {
    json.writeArrayPropertyStart("columns");
    report.rows().headings().forEach(json::writeString);
    json.writeEndArray().writeArrayPropertyStart("rows");
    Duration time;
    try {
      time =
          report.forEachRow(row -> {
            json.writeStartArray();
            row.forEach(value -> writeValue(value, json));
            json.writeEndArray();
          });
    } catch (IguazuException failure) {
      json.writeEndArray().writeBooleanProperty("incomplete", true);
      throw failure;
    }
    json.writeEndArray();
    json.writeNumberProperty("planningMs", Report.millis(report.plan().planningTime()));
    json.writeNumberProperty("executionMs", Report.millis(time));
  }

  private static void writeValue(@Nullable Object value, JsonGenerator json) {
    switch (value) {
      case null -> json.writeNull();
      case Boolean truth -> json.writeBoolean(truth);
      case Long integer -> json.writeNumber(integer);
      case Double real -> json.writeNumber(real);
      case BigDecimal decimal -> json.writeNumber(decimal);
      case LocalDateTime time ->
          json.writeString(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time));
      default -> json.writeString(Values.format(value));
    }
  }
}
