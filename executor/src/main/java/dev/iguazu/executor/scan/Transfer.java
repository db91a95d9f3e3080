package dev.iguazu.executor.scan;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.Channels;
import dev.iguazu.algebra.physical.Channels.Channel;
import dev.iguazu.algebra.physical.PhysicalOperator.IndexJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.Tables;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.storage.StoredTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Passes filters on join keys between the scans of a plan, along its {@link Channels}.
 *
 * <p>Before a scan is read, the scans that it is connected to are narrowed, the cheapest first, and
 * send the keys that they have left to the others. That goes on, forward and back, while some scan
 * has lost a good share of its rows and is not far larger than those that listen. A join sends the
 * keys of its finished right input too. Any subset of these steps gives the same result.
 */
public final class Transfer {
  /** A scan sends again once it has at most this share of the rows that it last had. */
  private static final double NEWS = 0.7;

  /** Listing a row for a filter costs about this share of what a join pays for one. */
  private static final double LISTING = 0.5;

  /**
   * A table that has lost no row is seldom a filter, so it is tried only if it is this much
   * smaller.
   */
  private static final double WHOLE_TABLE = 8;

  /** A filter is not made if its rows, at so many bytes each, would exceed the memory limit. */
  private static final int BYTES_PER_ROW = 32;

  /** So few rows cost nothing to send. */
  private static final int FEW_ROWS = 2048;

  /** Rows that an index join looks up are never built into a table, and so save less. */
  private static final double LOOKED_UP = 0.1;

  private final Tables tables;
  private final Workers workers;
  private final BiConsumer<PlanNode, Runnable> clock;
  private final @Nullable Channels channels;
  private final @Nullable JoinPruning pruning;
  private final IdentityHashMap<PlanNode, Member> members = new IdentityHashMap<>();
  private final Map<Channel, List<Port>> listeners = new HashMap<>();
  private final List<Member> inOrder = new ArrayList<>();

  /** Takes a function that does some work on behalf of a node. */
  public Transfer(
      PlanNode root, Tables tables, Workers workers, BiConsumer<PlanNode, Runnable> clock) {
    this.tables = tables;
    this.workers = workers;
    this.clock = clock;
    List<PlanNode> nodes = root.nodes();
    List<PlanNode> scans = new ArrayList<>();
    List<PlanNode> waiting = new ArrayList<>();
    for (PlanNode node : nodes) {
      if (node.operator() instanceof TableScan scan
          && (scan.isPrunedByJoin() || !scan.reducedOn().isEmpty())) {
        (scan.isPrunedByJoin() ? waiting : scans).add(node);
      }
    }
    this.channels = scans.isEmpty() && waiting.isEmpty() ? null : new Channels(nodes);
    this.pruning = waiting.isEmpty() ? null : new JoinPruning(requireNonNull(channels), waiting);
    scans.forEach(this::enrol);
    for (PlanNode node : nodes) {
      Member right = node.operator() instanceof IndexJoin ? members.get(node.right()) : null;
      if (right != null) {
        right.appetite = right.ports.size() > 1 ? LOOKED_UP : 0;
      }
    }
  }

  private void enrol(PlanNode node) {
    TableScan scan = (TableScan) node.operator();
    Member member = new Member(node, newReader(node));
    members.put(node, member);
    inOrder.add(member);
    for (Channels.Port each : requireNonNull(channels).portsOf(node)) {
      if (scan.reducedOn().contains(each.column())) {
        Port port =
            new Port(
                member, each.column(), each.channel(), scan.read().holdKey(List.of(each.column())));
        port.rowsWhenSent = port.isUnique ? tableOf(scan).rowCount() : Double.POSITIVE_INFINITY;
        member.ports.add(port);
        each.channel()
            .withFeeders()
            .forEach(heard -> listeners.computeIfAbsent(heard, _ -> new ArrayList<>()).add(port));
      }
    }
  }

  private TableReader newReader(PlanNode node) {
    TableScan scan = (TableScan) node.operator();
    return scan.isPrunedByJoin()
        ? requireNonNull(pruning).open(node, tables, workers)
        : new TableReader(node, tableOf(scan), workers);
  }

  private StoredTable tableOf(TableScan scan) {
    return scan.pruning() == null
        ? tables.named(scan.table().name())
        : tables.partitions(scan.table(), scan.pruning().kept());
  }

  /** Returns the reader of a scan, with all the filters that it is going to get. */
  public TableReader open(PlanNode scan) {
    Member member = members.get(scan);
    if (member == null) {
      return newReader(scan);
    }
    List<Member> connected = connectedTo(member);
    for (Member next = cheapestWithNews(connected);
        next != null;
        next = cheapestWithNews(connected)) {
      clock.accept(next.node, next::send);
    }
    member.isOpen = false;
    return member.reader;
  }

  /** Whether a scan may have left out rows that pass its conditions. */
  public boolean hasReduced(PlanNode scan) {
    Member member = members.get(scan);
    return member != null
        ? member.reader.isReduced()
        : scan.operator() instanceof TableScan read && read.isPrunedByJoin();
  }

  /** Sends the keys of a join's right input to the scans that are still to be read. */
  public void send(PlanNode join, Rows right) {
    if (pruning != null) {
      pruning.send(join, right);
    }
    // A scan has had its own chance.
    if (channels == null || members.containsKey(join.right())) {
      return;
    }
    for (Channels.Port port : channels.portsOf(join)) {
      List<Port> audience = audienceOf(port.channel(), null);
      if (isWorthSending(right.size(), audience)) {
        KeyFilter filter =
            new KeyFilter(
                right.vectors(List.of(port.column()))[0],
                port.column().type(),
                Candidates.all(right.size()),
                workers);
        audience.forEach(listener -> listener.owner.reader.offer(listener.column, filter));
      }
    }
  }

  /** Lists the scans that a scan can hear from or send to, directly or through others. */
  private List<Member> connectedTo(Member start) {
    Set<Member> found = new HashSet<>(List.of(start));
    for (int known = 0; known < found.size(); ) {
      known = found.size();
      for (Member member : inOrder) {
        for (Port port : member.isOpen ? member.ports : List.<Port>of()) {
          List<Member> audience =
              Lists.map(audienceOf(port.channel, member), listener -> listener.owner);
          if (found.contains(member) || Lists.any(audience, found::contains)) {
            found.add(member);
            found.addAll(audience);
          }
        }
      }
    }
    return inOrder.stream().filter(found::contains).toList();
  }

  private static @Nullable Member cheapestWithNews(List<Member> members) {
    Member cheapest = null;
    double least = Double.POSITIVE_INFINITY;
    for (Member member : members) {
      double work =
          member.hasFailed || !Lists.any(member.ports, Port::hasNews)
              ? least
              : member.reader.workToNarrow();
      if (work < least) {
        cheapest = member;
        least = work;
      }
    }
    return cheapest;
  }

  private List<Port> audienceOf(Channel channel, @Nullable Member sender) {
    List<Port> audience = new ArrayList<>();
    for (Port listener : listeners.getOrDefault(channel, List.of())) {
      if (listener.owner.isOpen && listener.owner.appetite > 0 && !listener.owner.equals(sender)) {
        audience.add(listener);
      }
    }
    return audience;
  }

  private boolean isWorthSending(double rows, List<Port> audience) {
    return rows * BYTES_PER_ROW < (double) workers.allowance().limit()
        && Lists.any(
            audience,
            listener ->
                rows <= FEW_ROWS
                    || rows * LISTING
                        <= listener.owner.appetite * listener.owner.reader.expectedRows());
  }

  /** A scan that takes part. */
  private static final class Member {
    final PlanNode node;
    final TableReader reader;
    final List<Port> ports = new ArrayList<>();

    /** The share of its rows that is worth filtering out. */
    double appetite = 1;

    boolean isOpen = true;
    boolean hasFailed;

    Member(PlanNode node, TableReader reader) {
      this.node = node;
      this.reader = reader;
    }

    void send() {
      List<Port> planned = ports.stream().filter(Port::hasNews).toList();
      ports.forEach(Port::noteOffers);
      try {
        reader.narrow();
      } catch (EvaluationException _) {
        // It fails again when it is read, if anything wants its rows.
        hasFailed = true;
        return;
      }
      ports.stream().filter(Port::hasNews).forEach(Port::send);
      planned.forEach(port -> port.rowsWhenSent = reader.expectedRows());
    }
  }

  /** A join key of a scan. */
  private final class Port {
    final Member owner;
    final Column column;
    final Channel channel;
    final boolean isUnique;

    /** The filters that its values all pass, which its next filter therefore replaces. */
    final Set<KeyFilter> implied = new HashSet<>();

    double rowsWhenSent;

    Port(Member owner, Column column, Channel channel, boolean isUnique) {
      this.owner = owner;
      this.column = column;
      this.channel = channel;
      this.isUnique = isUnique;
    }

    boolean hasNews() {
      TableReader reader = owner.reader;
      double rows = reader.expectedRows();
      boolean isWhole = !reader.isNarrowed() && !reader.hasTests();
      return rows < NEWS * rowsWhenSent * shareThatIsNoNews()
          && isWorthSending(
              isWhole ? rows * WHOLE_TABLE / LISTING : rows, audienceOf(channel, owner));
    }

    /**
     * A key is expected to have the values that refer to it, so their senders would learn nothing.
     */
    private double shareThatIsNoNews() {
      return isUnique ? owner.reader.shareOn(column) : 1;
    }

    void noteOffers() {
      implied.addAll(owner.reader.offeredOn(column));
      rowsWhenSent *= shareThatIsNoNews();
    }

    void send() {
      KeyFilter filter = owner.reader.filterOn(column);
      for (Port listener : audienceOf(channel, owner)) {
        listener.owner.reader.withdraw(listener.column, implied);
        listener.owner.reader.offer(listener.column, filter);
      }
      implied.add(filter);
      rowsWhenSent = filter.size;
    }
  }
}
