package org.gamelan.benchmarks;

import static org.gamelan.benchmarks.Contender.GAMELAN;
import static org.gamelan.benchmarks.Contender.INTEL;
import static org.gamelan.benchmarks.Contender.MPICH;
import static org.gamelan.benchmarks.Contender.MPJ_DIALECT;
import static org.gamelan.benchmarks.Contender.MPJ_EXPRESS;
import static org.gamelan.benchmarks.Contender.OPENMPI;
import static org.gamelan.benchmarks.Contender.OPENMPI_DIALECT;
import static org.gamelan.benchmarks.Row.join;
import static org.gamelan.benchmarks.worker.Memory.LIBRARY;

import java.util.List;
import org.gamelan.benchmarks.Suite.Medium;
import org.gamelan.benchmarks.Suite.Trait;
import org.gamelan.benchmarks.worker.Memory;

/** Every suite of the benchmark, for both languages. */
final class Catalogue {
  private static final List<Contender> WITHOUT_INTEL = List.of(GAMELAN, OPENMPI, MPICH);

  private Catalogue() {}

  /** All suites; the collectives run on the given memory. */
  static List<Suite> all(Memory memory) {
    return List.of(
        new Suite("messages", 2, MessageRows.messages()),
        new Suite("buffers", 2, MessageRows.buffers()),
        new Suite("sizes", 2, MessageRows.oddSizes()),
        new Suite("exchanges", 2, MessageRows.exchanges()),
        new Suite("datatypes", 2, MessageRows.datatypes()),
        new Suite("objects", 2, MessageRows.objects()),
        new Suite("partitioned", 2, MessageRows.partitioned(), WITHOUT_INTEL),
        new Suite("collectives", 2, CollectiveRows.collectives(memory)),
        new Suite("arrays", 2, CollectiveRows.arrays()),
        new Suite("nonblocking", 2, CollectiveRows.nonblocking(memory)),
        new Suite(
            "persistent", 2, join(MessageRows.persistent(), CollectiveRows.persistent(memory))),
        // Intel MPI 2021.17 crashes in it.
        new Suite(
            "persistent-allgather", 2, CollectiveRows.persistentAllgather(memory), WITHOUT_INTEL),
        new Suite("three", 3, CollectiveRows.threeRanks(memory)),
        new Suite("crowded", 8, CollectiveRows.collectives(memory)),
        new Suite("communicators", 2, CollectiveRows.communicators()),
        new Suite("windows", 2, AccessRows.windows()),
        new Suite("files", 2, AccessRows.files(), WITHOUT_INTEL),
        new Suite("multithreaded", 2, MessageRows.twoThreads()).with(Trait.TWO_THREADS),
        new Suite("threads", 2, SurveyRows.representative()).with(Trait.RANKS_AS_THREADS),
        new Suite("mixed", 2, SurveyRows.representative()).with(Trait.AFTER_MEDLEY),
        new Suite("overlap", 2, MessageRows.overlap()),
        new Suite("switches", 2, SwitchRows.sharedMemory()),
        new Suite("tcp", 2, MessageRows.messages(), WITHOUT_INTEL, Medium.TCP),
        new Suite("tcp-switches", 2, SwitchRows.tcp(), WITHOUT_INTEL, Medium.TCP),
        new Suite("fabric", 2, MessageRows.fabric(), List.of(GAMELAN, MPICH), Medium.FABRIC),
        new Suite("start-up", 2, List.of(Row.of("start and end", Row.START_UP, 0, LIBRARY))),
        new Suite("warm-up", 2, MessageRows.warmUp()),
        new Suite(
            "spawn",
            2,
            List.of(Row.of("spawn 2 ranks, echo, disconnect", Row.SPAWN, 8, LIBRARY)),
            WITHOUT_INTEL,
            Medium.BOTH),
        new Suite(
            "dialects", 2, SurveyRows.dialects(), List.of(GAMELAN, OPENMPI_DIALECT, MPJ_DIALECT)),
        new Suite(
            "dialects-and-c",
            2,
            SurveyRows.dialects(),
            List.of(OPENMPI_DIALECT, MPJ_DIALECT, OPENMPI, MPICH, INTEL)),
        new Suite("mpj", 2, SurveyRows.mpj(), List.of(MPJ_DIALECT, MPJ_EXPRESS)),
        new Suite("fill", 2, MessageRows.fill()));
  }
}
