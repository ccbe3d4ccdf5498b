package org.gamelan.system.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import mpi.MPI;
import mpi.MPIException;
import org.gamelan.junit.MpiTest;

class UnderJUnitTest {
  @MpiTest(processes = true, options = "-XX:TieredStopAtLevel=1")
  void processStartsTheDialectItself() throws MPIException {
    MPI.Init(new String[0]);
    int[] count = {1};
    MPI.COMM_WORLD.allReduce(count, 1, MPI.INT, MPI.SUM);
    assertThat(count).containsExactly(2);
    MPI.Finalize();
  }
}
