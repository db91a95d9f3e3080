package dev.iguazu.cli;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.iguazu.algebra.function.Values;
import java.io.IOException;
import java.io.Writer;

/** Rows as CSV under a header. NULL is an empty field, and the empty text is quoted. */
final class RowsAsCsv implements Format {
  @Override
  public String extension() {
    return "csv";
  }

  @Override
  public String introduction(String query, boolean isFirst) {
    return isFirst ? "" : "\n";
  }

  @Override
  public void write(Report report, Writer out) throws IOException {

    CsvWriter csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(QuoteStrategies.EMPTY)
            .build(out);
    csv.writeRecord(report.rows().headings());
    try {
      report.forEachRow(row -> {
        CsvWriter.CsvWriterRecord record = csv.writeRecord();
        for (Object value : row) {
          record.writeField(value == null ? null : Values.format(value));
        }
        record.endRecord();
      });
    } finally {
      csv.flush();
    }
  }
}
