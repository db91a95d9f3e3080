package dev.iguazu.algebra.physical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Fallibility;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.physical.PhysicalOperator.AggregateOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Append;
import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import dev.iguazu.algebra.physical.PhysicalOperator.GroupJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import dev.iguazu.algebra.physical.PhysicalOperator.MultiwayJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.Select;
import dev.iguazu.algebra.physical.PhysicalOperator.SlideWindow;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds where a plan lets filters on join keys pass between its scans.
 *
 * <p>The columns that inner and semi joins equate form a channel. A row whose value another column
 * of its channel lacks cannot reach the result, so it may be dropped at its scan. A channel
 * continues through the keys of an aggregate and the partition of a window, where whole groups then
 * go. It ends at a limit, which would let other rows in, and at the padded side of an outer join.
 * Filters pass one way only into that side, into the right side of an anti join and into the
 * branches of a union.
 *
 * <p>Each scan may decline a filter. If only the padded side or one branch applies it, rows appear
 * that the query does not have: padded by mistake, or of half a group. The filter's join drops
 * them, but nothing that may fail must see them first, so such a channel ends below that.
 */
public final class Channels {
  /** A node of a union-find forest. Those that this class hands out are roots. */
  public static final class Channel {
    private final List<Channel> feeders = new ArrayList<>(0);
    private Channel parent = this;

    /** Whether a join has a key on it. */
    private boolean isConnected;

    /** Whether it feeds another. */
    private boolean isUneven;

    private Channel() {}

    private Channel root() {
      while (!parent.parent.equals(parent)) {
        parent = parent.parent;
      }
      return parent;
    }

    /** Returns this channel and all whose filters pass into it. */
    public Set<Channel> withFeeders() {
      Set<Channel> found = new LinkedHashSet<>();
      for (Deque<Channel> open = new ArrayDeque<>(List.of(this)); !open.isEmpty(); ) {
        Channel next = open.pop().root();
        if (found.add(next)) {
          open.addAll(next.feeders);
        }
      }
      return found;
    }
  }

  /** A column of a scan, or one on the right side of a join, and where its values may be sent. */
  public record Port(Column column, Channel channel) {}

  private final IdentityHashMap<PlanNode, List<Port>> ports = new IdentityHashMap<>();

  /** Takes the nodes of a plan, each before its inputs and none twice. */
  public Channels(List<PlanNode> nodes) {
    Deque<Map<Column, Channel>> finished = new ArrayDeque<>();
    for (PlanNode node : nodes.reversed()) {
      List<Map<Column, Channel>> inputs = new ArrayList<>(node.inputs().size());
      node.inputs().forEach(unused -> inputs.add(finished.remove()));
      inputs.forEach(input -> endUnevenChannels(input, node.operator()));
      Map<Column, Channel> outputs = outputsOf(node, inputs.reversed());
      // A group join aggregates the rows that it has padded.
      if (node.operator() instanceof GroupJoin) {
        endUnevenChannels(outputs, node.operator());
      }
      finished.add(outputs);
    }
  }

  /** Returns those ports of a scan or a join that lead anywhere. */
  public List<Port> portsOf(PlanNode node) {
    List<Port> found = new ArrayList<>();
    for (Port port : ports.getOrDefault(node, List.of())) {
      Channel root = port.channel.root();
      if (root.isConnected
          || (!root.feeders.isEmpty() && Lists.any(root.withFeeders(), each -> each.isConnected))) {
        found.add(new Port(port.column, root));
      }
    }
    return found;
  }

  private static void endUnevenChannels(Map<Column, Channel> input, PhysicalOperator reader) {
    if (Lists.any(input.values(), channel -> channel.root().isUneven) && mayFail(reader)) {
      input.values().removeIf(channel -> channel.root().isUneven);
    }
  }

  private static boolean mayFail(PhysicalOperator operator) {
    return !Lists.all(operator.scalars(), Fallibility::neverFails)
        || switch (operator) {
          case AggregateOperator groups -> Fallibility.mayFail(groups.calls());
          case GroupJoin groups -> Fallibility.mayFail(groups.calls());
          case SlideWindow window ->
              Lists.any(
                  window.calls(), call -> Fallibility.mayFailOn(call.function(), call.arguments()));
          default -> false;
        };
  }

  private Map<Column, Channel> outputsOf(PlanNode node, List<Map<Column, Channel>> inputs) {
    return switch (node.operator()) {
      case TableScan scan -> opened(node);
      case JoinOperator join -> joined(node, join, inputs.getFirst(), inputs.getLast());
      case GroupJoin groups ->
          only(groups.keys(), joined(node, groups.join(), inputs.getFirst(), inputs.getLast()));
      case MultiwayJoin join -> joined(join, inputs);
      case AggregateOperator groups -> only(groups.keys(), inputs.getFirst());
      case SlideWindow window -> only(window.partition(), inputs.getFirst());
      case Compute compute -> renamed(compute.assignments(), inputs.getFirst());
      case Append append -> appended(append, inputs);
      case Select select -> inputs.getFirst();
      case Sort sort -> inputs.getFirst();
      case Materialize materialize -> inputs.getLast();
      default -> new HashMap<>();
    };
  }

  private Map<Column, Channel> opened(PlanNode scan) {
    Map<Column, Channel> outputs = new HashMap<>();
    List<Port> own = new ArrayList<>();
    scan.columns().forEach(column -> own.add(new Port(column, channelOf(column, outputs))));
    ports.put(scan, own);
    return outputs;
  }

  private Map<Column, Channel> joined(
      PlanNode node, JoinOperator join, Map<Column, Channel> left, Map<Column, Channel> right) {
    JoinKind kind = join.type().kind();
    boolean thinsLeft = !kind.givesUnmatchedLeftRows();
    boolean thinsRight = !kind.givesUnmatchedRightRows();
    List<Port> own = new ArrayList<>();
    for (Comparison key : join.keys()) {
      if (key.isEquality()
          && key.left() instanceof Column one
          && key.right() instanceof Column other) {
        Channel ofLeft = channelOf(one, left);
        Channel ofRight = channelOf(other, right);
        if (thinsLeft && thinsRight) {
          unite(ofLeft, ofRight);
        } else if (thinsLeft) {
          feed(ofRight, ofLeft);
        } else if (thinsRight) {
          feed(ofLeft, ofRight);
        }
        if (thinsLeft) {
          own.add(new Port(other, ofLeft));
        }
      }
    }
    ports.put(node, own);
    // A side whose rows the other's may stand without is padded, or not passed on.
    if (kind == JoinKind.INNER) {
      left.putAll(only(node.columns(), right));
    }
    return kind == JoinKind.FULL
        ? new HashMap<>()
        : only(node.columns(), thinsRight && kind.keepsLeft() ? left : right);
  }

  private static Map<Column, Channel> joined(MultiwayJoin join, List<Map<Column, Channel>> inputs) {
    Map<Column, Channel> all = new HashMap<>();
    inputs.forEach(all::putAll);
    for (List<Column> variable : join.variables()) {
      variable.forEach(
          column -> unite(channelOf(variable.getFirst(), all), channelOf(column, all)));
    }
    return all;
  }

  private static Map<Column, Channel> renamed(
      List<Assignment> assignments, Map<Column, Channel> input) {
    Map<Column, Channel> outputs = new HashMap<>();
    for (Assignment assignment : assignments) {
      if (assignment.value() instanceof Column column) {
        outputs.put(assignment.column(), channelOf(column, input));
      }
    }
    return outputs;
  }

  private static Map<Column, Channel> appended(Append append, List<Map<Column, Channel>> inputs) {
    Map<Column, Channel> outputs = new HashMap<>();
    for (int input = 0; input < inputs.size(); input++) {
      for (int field = 0; field < append.fields().size(); field++) {
        Channel branch = inputs.get(input).get(append.inputFields().get(input).get(field));
        if (branch != null) {
          Channel whole = channelOf(append.fields().get(field), outputs);
          whole.isUneven = true;
          branch.root().feeders.add(whole);
        }
      }
    }
    return outputs;
  }

  private static Map<Column, Channel> only(Collection<Column> kept, Map<Column, Channel> channels) {
    channels.keySet().retainAll(kept);
    return channels;
  }

  private static Channel channelOf(Column column, Map<Column, Channel> channels) {
    return channels.computeIfAbsent(column, unused -> new Channel()).root();
  }

  private static void unite(Channel kept, Channel absorbed) {
    if (!kept.equals(absorbed)) {
      absorbed.parent = kept;
      kept.feeders.addAll(absorbed.feeders);
      kept.isConnected = true;
      kept.isUneven |= absorbed.isUneven;
    }
  }

  private static void feed(Channel from, Channel into) {
    into.feeders.add(from);
    from.isConnected = true;
    from.isUneven = true;
    into.isConnected = true;
  }
}
