package dev.iguazu.cli;

import dev.iguazu.algebra.physical.Profile;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;

/** A plan as a tree, with what each operator did. */
final class ProfileAsText extends TextFormat {
  @Override
  public void write(Report report, Writer out) throws IOException {
    Profile profile = report.profile();
    // An EXPLAIN has rows of its own.
    if (profile == null) {
      new RowsAsTable().write(report, out);
      return;
    }
    out.write(report.plan().explain(profile));
    out.write(
        String.format(
            Locale.ROOT,
            "\nPlanned in %.2f ms, executed in %.2f ms\n",
            Report.millis(report.plan().planningTime()),
            Report.millis(profile.time())));
  }
}
