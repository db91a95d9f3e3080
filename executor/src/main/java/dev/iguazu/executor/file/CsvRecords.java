package dev.iguazu.executor.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.iguazu.algebra.IguazuException;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The records of a CSV file in UTF-8, one at a time, all with as many fields as the first. */
final class CsvRecords implements Closeable {
  /** The fields that start on a line. One that is empty and unquoted is null. */
  record Row(long line, List<@Nullable String> fields) {
    boolean isBlank() {
      return fields.size() == 1 && fields.getFirst() == null;
    }
  }

  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private final Path path;
  private final CsvReader<Row> reader;
  private final Iterator<Row> rows;
  private final RowCollector collector = new RowCollector();
  private @Nullable Row first;

  CsvRecords(Path path, InputStream bytes, char separator, boolean gzipped) throws IOException {
    this.path = path;
    // Given a decoder, the reader reports bytes that are not UTF-8 where it would replace them.
    BufferedReader text =
        new BufferedReader(
            new InputStreamReader(
                gzipped ? new GZIPInputStream(bytes, 1 << 16) : bytes, UTF_8.newDecoder()));
    text.mark(1);
    if (text.read() != BYTE_ORDER_MARK) {
      text.reset();
    }
    reader =
        CsvReader.builder()
            .fieldSeparator(separator)
            .skipEmptyLines(false)
            .allowUnclosedQuote(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .build(collector, text);
    rows = reader.iterator();
  }

  /** Returns the next record, or null at the end. */
  @Nullable Row next() {
    try {
      while (rows.hasNext()) {
        Row row = rows.next();
        // Only in a file of one column does a blank line spell a row: a NULL.
        if (row.isBlank() && (first == null || first.fields().size() > 1)) {
          continue;
        }
        if (first == null) {
          first = row;
        }
        checkWidth(row, first);
        return row;
      }
      return null;
    } catch (CsvParseException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new IguazuException(path + ", line " + collector.line() + ": " + cause.getMessage(), e);
    }
  }

  private void checkWidth(Row row, Row first) {
    if (row.fields().size() != first.fields().size()) {
      throw new IguazuException(
          "%s, line %d: the number of fields is %d, but on line %d it is %d"
              .formatted(
                  path, row.line(), row.fields().size(), first.line(), first.fields().size()));
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  /** Unlike FastCSV's own handlers, tells an empty field from a quoted empty one. */
  private static final class RowCollector extends AbstractBaseCsvCallbackHandler<Row> {
    private List<@Nullable String> fields = new ArrayList<>();

    long line() {
      return getStartingLineNumber();
    }

    @Override
    protected void handleBegin(long line) {
      fields = new ArrayList<>(fields.size());
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
      fields.add(length == 0 && !quoted ? null : new String(buffer, offset, length));
    }

    @Override
    protected void handleEmpty() {
      fields.add(null);
    }

    @Override
    protected Row buildRecord() {
      return new Row(line(), fields);
    }
  }
}
