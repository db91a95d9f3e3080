package dev.iguazu.engine;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.join.InputAliases;
import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.physical.Profile;
import dev.iguazu.costing.model.Cardinalities;
import dev.iguazu.executor.file.AtomicFile;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Gathers the true rows of scans and joins, and writes them as {@link CardinalitiesFile} reads
 * them.
 */
public final class ActualRows {
  private final Map<String, Map<String, Long>> byQuery = new TreeMap<>();
  private final Set<String> measured = new HashSet<>();
  private final Path file;

  /** Starts with what the file holds, so that a query which is not run keeps its counts. */
  public ActualRows(Path file) {
    this.file = file;
    if (Files.exists(file)) {
      CardinalitiesFile.read(file).forEach(this::putAll);
    }
  }

  /**
   * Replaces a query's counts with those that it was given and those of a run. Queries that share a
   * name get none.
   */
  public void update(String query, Cardinalities given, Profile profile) {
    byQuery.remove(query);
    if (measured.add(query)) {
      putAll(query, given);
      add(query, profile);
    }
  }

  public void save() {
    AtomicFile.write(file, this::writeTo);
  }

  private void putAll(String query, Cardinalities counts) {
    counts.rowsByAliases().forEach((aliases, rows) -> put(query, aliases, rows.longValue()));
  }

  /**
   * Takes the operators that have only scans and joins below them, and whose aliases are theirs
   * alone.
   */
  private void add(String query, Profile profile) {
    List<String> aliases = Lists.map(profile.root().relations(), InputAliases::fold);
    Set<PlanNode> unfinished = profile.unfinishedJoins();
    Set<PlanNode> plain = Collections.newSetFromMap(new IdentityHashMap<>());
    for (PlanNode node : profile.root().nodes().reversed()) {
      boolean isPlain =
          switch (node.operator()) {
            case TableScan scan ->
                Collections.frequency(aliases, InputAliases.fold(scan.alias())) == 1
                    && scan.alias().matches("\\S+");
            case JoinOperator _, Sort _, Compute _ -> plain.containsAll(node.inputs());
            default ->
                Lists.any(node.inputs(), unfinished::contains) && plain.containsAll(node.inputs());
          };
      if (isPlain) {
        plain.add(node);
        if (profile.of(node).isWhole() && !unfinished.contains(node)) {
          put(query, Lists.map(node.relations(), InputAliases::fold), profile.of(node).rows());
        }
      }
    }
  }

  private void writeTo(Writer out) throws IOException {
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    csv.writeRecord(CardinalitiesFile.HEADER);
    byQuery.forEach((query, counts) ->
        counts.forEach((aliases, rows) -> csv.writeRecord(query, aliases, rows.toString())));
    csv.flush();
  }

  private void put(String query, Collection<String> aliases, long rows) {
    byQuery
        .computeIfAbsent(query, _ -> new TreeMap<>())
        .put(String.join(" ", aliases.stream().sorted().toList()), rows);
  }
}
