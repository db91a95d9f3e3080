package dev.iguazu.scheduler;

import dev.iguazu.algebra.Lists;
import dev.iguazu.memo.Contention;
import java.util.ArrayList;
import java.util.List;

/**
 * How much work a search was, and who did it. A job counts each time that it is resumed.
 *
 * @param expressions the logical expressions, not counting the pairs of join groups
 * @param joinPairs the pairs of groups costed in the last stage of each join, each way round once
 * @param jobsByActor empty if the search never left its caller's thread
 * @param steals the jobs that one thread made ready and another ran
 */
public record SearchCounts(
    long groups,
    long expressions,
    long joinPairs,
    long inlineJobs,
    List<Long> jobsByActor,
    long steals) {
  static final SearchCounts NONE = new SearchCounts(0, 0, 0, 0, List.of(), 0);

  public SearchCounts {
    jobsByActor = List.copyOf(jobsByActor);
  }

  /** Counts how often a CAS was lost to another thread, in all searches since the process began. */
  public static long lostRaces() {
    return Contention.lostRaces();
  }

  static SearchCounts ofJobs(long inlineJobs, List<? extends Worker> actors) {
    return new SearchCounts(
        0,
        0,
        0,
        inlineJobs,
        Lists.map(actors, Worker::jobsRun),
        actors.stream().mapToLong(Worker::steals).sum());
  }

  SearchCounts plus(SearchCounts other) {
    if (jobsByActor.size() < other.jobsByActor.size()) {
      return other.plus(this);
    }
    List<Long> jobs = new ArrayList<>(jobsByActor);
    for (int actor = 0; actor < other.jobsByActor.size(); actor++) {
      jobs.set(actor, jobs.get(actor) + other.jobsByActor.get(actor));
    }
    return new SearchCounts(
        groups + other.groups,
        expressions + other.expressions,
        joinPairs + other.joinPairs,
        inlineJobs + other.inlineJobs,
        jobs,
        steals + other.steals);
  }
}
