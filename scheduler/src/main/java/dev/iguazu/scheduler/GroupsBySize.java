package dev.iguazu.scheduler;

import dev.iguazu.memo.Allocator;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The join groups that exploration has found, by their number of relations. Each worker writes to
 * shelves of its own, without synchronization; they are read once all exploration has finished.
 */
final class GroupsBySize {
  /** One worker's groups of one size. Its own allocator keeps them together in memory. */
  record Shelf(IntArrayList groups, Allocator allocator) {}

  private final @Nullable Shelf[][] shelves;

  GroupsBySize(int workers, int relations) {
    shelves = new Shelf[workers][relations + 1];
  }

  Shelf shelf(Worker worker, int size) {
    Shelf shelf = shelves[worker.index()][size];
    if (shelf == null) {
      shelf = new Shelf(new IntArrayList(), new Allocator());
      shelves[worker.index()][size] = shelf;
    }
    return shelf;
  }

  /** Returns the groups of a size, in lists that are not empty. */
  List<IntArrayList> ofSize(int size) {
    List<IntArrayList> lists = new ArrayList<>();
    for (@Nullable Shelf[] ofWorker : shelves) {
      Shelf shelf = ofWorker[size];
      if (shelf != null) {
        lists.add(shelf.groups);
      }
    }
    return lists;
  }

  long groupsCreated() {
    long created = 0;
    for (@Nullable Shelf[] ofWorker : shelves) {
      for (Shelf shelf : ofWorker) {
        created += shelf == null ? 0 : shelf.allocator.groupsCreated();
      }
    }
    return created;
  }
}
