package dev.iguazu.planner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.function.Builtin;
import dev.iguazu.algebra.function.Builtins;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import dev.iguazu.planner.codec.Digest;
import dev.iguazu.planner.codec.RecordTypes;
import dev.iguazu.planner.codec.ValueReader;
import dev.iguazu.planner.codec.ValueWriter;
import dev.iguazu.scheduler.SearchCounts;
import dev.iguazu.scheduler.SearchReport;
import dev.iguazu.sql.binder.Footprint;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Plans as the entries of a {@link PlanStore}. Thread-safe.
 *
 * <p>The key is a digest of the question and the product's version. An entry is a checksum of the
 * key and of what follows, the length of a head, the head and the plan. The head says which names
 * the query looks up and what they must lead to, so a stale entry is known without parsing, and its
 * successor takes its place.
 */
final class StoredPlans {
  private static final String VERSION = readVersion();
  private static final RecordTypes TYPES =
      new RecordTypes(
          Head.class,
          Body.class,
          Interval.class,
          AggregateCall.Kind.class,
          WindowCall.Positional.class);
  private static final int PREFIX_BYTES = 2 * Integer.BYTES;
  private static final int MOST_HEAD_BYTES = PlanStore.MOST_ENTRY_BYTES / 4;

  /** What a plan rests on. */
  public record Head(List<Footprint.Lookup> lookups, Digest fingerprint) {}

  /** The parts of a plan that do not depend on the request. */
  public record Body(
      PlanNode root,
      List<Query.Output> outputs,
      Ordering ordering,
      Target target,
      List<DataType> parameters,
      boolean exact,
      List<String> warnings,
      SearchCounts counts) {}

  /** A plan that is still right, and why. */
  record Hit(Plan plan, Grounds grounds) {}

  private final PlanStore store;

  StoredPlans(PlanStore store) {
    this.store = store;
  }

  private static String readVersion() {
    try (InputStream text = requireNonNull(StoredPlans.class.getResourceAsStream("version.txt"))) {
      return new String(text.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Nullable Hit find(Question question, Catalog catalog, Fingerprints fingerprints) {
    try {
      byte[] key = keyOf(question);
      byte[] entry = store.get(key);
      ByteBuffer bytes = entry == null ? null : ByteBuffer.wrap(entry);
      if (entry == null || requireNonNull(bytes).getInt() != checksum(key, entry)) {
        return null;
      }
      int headBytes = bytes.getInt();
      Head head = (Head) ValueReader.read(bytes, TYPES, UnaryOperator.identity());
      Grounds grounds = Grounds.lookUp(head.lookups, catalog, fingerprints);
      if (grounds == null
          || grounds.fingerprint() == null
          || !digestOf(grounds.fingerprint()).equals(head.fingerprint)) {
        return null;
      }
      List<Object> outside = outsideOf(grounds);
      Body body =
          (Body)
              ValueReader.read(
                  bytes.position(PREFIX_BYTES + headBytes), TYPES, name -> original(name, outside));
      return new Hit(
          new Plan(
              body.root,
              body.outputs,
              body.ordering,
              body.target,
              body.parameters,
              body.exact,
              false,
              body.warnings,
              body.counts,
              SearchReport.NONE,
              Plan.Origin.STORE,
              Duration.ZERO),
          grounds);
    } catch (RuntimeException unusable) {
      return null;
    }
  }

  void put(Question question, Grounds grounds, Plan plan) {
    try {
      Head head = new Head(grounds.lookups(), digestOf(requireNonNull(grounds.fingerprint())));
      Body body =
          new Body(
              plan.root(),
              plan.outputs(),
              plan.ordering(),
              plan.target(),
              plan.parameters(),
              plan.exact(),
              plan.warnings(),
              plan.counts());
      List<Object> outside = outsideOf(grounds);
      byte[] first = ValueWriter.compact(head, UnaryOperator.identity(), MOST_HEAD_BYTES);
      byte[] second =
          ValueWriter.compact(
              body,
              part -> standIn(part, outside),
              PlanStore.MOST_ENTRY_BYTES - PREFIX_BYTES - first.length);
      ByteBuffer entry = ByteBuffer.allocate(PREFIX_BYTES + first.length + second.length);
      entry.putInt(0).putInt(first.length).put(first).put(second);
      byte[] key = keyOf(question);
      store.put(key, entry.putInt(0, checksum(key, entry.array())).array());
    } catch (RuntimeException notStored) {
      // The plan is too large or has a user's operator, or the store has failed. It is a later
      // miss.
    }
  }

  private static byte[] keyOf(Question question) {
    return digestOf(Arrays.asList(VERSION, question.sql(), question.values(), question.options()))
        .toBytes();
  }

  private static Digest digestOf(Object value) {
    return Digest.of(value, UnaryOperator.identity());
  }

  private static int checksum(byte[] key, byte[] entry) {
    CRC32C sum = new CRC32C();
    sum.update(key);
    sum.update(entry, Integer.BYTES, entry.length - Integer.BYTES);
    return (int) sum.getValue();
  }

  /** Lists the tables, views and functions of the catalog that a plan may refer to. */
  private static List<Object> outsideOf(Grounds grounds) {
    List<Object> all = new ArrayList<>();
    grounds
        .found()
        .forEach(each -> all.addAll(each instanceof List<?> functions ? functions : List.of(each)));
    return all;
  }

  private static Object standIn(Object part, List<Object> outside) {
    if (part instanceof Builtin function) {
      List<Object> name = List.of(function.sqlName(), function.parameters().getFirst());
      return Lists.concatenate(name, List.of(checked(alike(name).indexOf(function), part)));
    }
    boolean isOwn = part instanceof Record && TYPES.contains(part.getClass());
    return isOwn ? part : checked(outside.indexOf(part), part);
  }

  private static Integer checked(int place, Object part) {
    if (place < 0) {
      throw new IllegalArgumentException("a reader could not find " + part);
    }
    return place;
  }

  private static Object original(Object standIn, List<Object> outside) {
    return standIn instanceof List<?> name
        ? alike(name).get((Integer) name.getLast())
        : outside.get((Integer) standIn);
  }

  private static List<Builtin> alike(List<?> name) {
    return Builtins.allThatMayBe((String) name.get(0), (DataType) name.get(1));
  }
}
