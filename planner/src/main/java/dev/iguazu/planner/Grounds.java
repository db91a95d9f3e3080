package dev.iguazu.planner;

import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.sql.binder.Footprint;
import dev.iguazu.sql.binder.SchemaNames;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a query's plan rests on in one catalog, at one moment.
 *
 * @param found what each lookup has led to
 * @param fingerprint equal wherever the same question has the same answer; null if nobody can tell
 */
record Grounds(
    List<Footprint.Lookup> lookups,
    List<Object> found,
    Statistics statistics,
    @Nullable List<Object> fingerprint) {
  static Grounds of(
      List<Footprint.Lookup> lookups,
      List<Object> found,
      Catalog catalog,
      Fingerprints fingerprints) {
    Statistics statistics = catalog.statisticsFor(found);
    return new Grounds(lookups, found, statistics, fingerprints.of(found, statistics));
  }

  /** Repeats a query's lookups without binding it. Returns null if one of them fails. */
  static @Nullable Grounds lookUp(
      List<Footprint.Lookup> lookups, Catalog catalog, Fingerprints fingerprints) {
    SchemaNames names = new SchemaNames(catalog.schema());
    List<Object> found = new ArrayList<>(lookups.size());
    for (Footprint.Lookup lookup : lookups) {
      Object meaning = lookup.in(names);
      if (meaning == null) {
        return null;
      }
      found.add(meaning);
    }
    return of(lookups, found, catalog, fingerprints);
  }
}
