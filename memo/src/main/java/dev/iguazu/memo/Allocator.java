package dev.iguazu.memo;

/** A private supply of ids in one {@link JoinGroups}, for one thread at a time. */
public final class Allocator {
  int next;
  int end;
  int taken;
  int chunkSize = 4;

  /** Counts the groups that were created from this supply. */
  public int groupsCreated() {
    return taken;
  }
}
