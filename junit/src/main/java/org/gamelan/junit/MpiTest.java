package org.gamelan.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A test that runs on every rank of a job, once for each size of job. A parameter of type {@code
 * Communicator} gets the world, and one of type {@code Mpi} the rank's MPI.
 *
 * {@snippet :
 * @MpiTest(ranks = {1, 2, 5})
 * void everyRankCounts(Communicator world) {
 *   assertEquals(world.size(), world.allreduce(1, Op.SUM));
 * }
 * }
 *
 * <p>The first failure names its rank and ends the others. A deadlock fails the test with its
 * diagnosis.
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(Jobs.class)
public @interface MpiTest {
  /** The sizes of job, each from 1 to 4,096. */
  int[] ranks() default 2;

  /**
   * Whether each rank is a JVM, which runs the test's whole life cycle on an instance of its own.
   * Otherwise ranks are threads, and share the one instance that JUnit has prepared. A parameter of
   * type {@code Path} or {@code File}, such as a temporary folder, is the same for all either way.
   *
   * <p>A process whose method takes neither a communicator nor an {@code Mpi} starts MPI itself, as
   * programs of the dialects do.
   */
  boolean processes() default false;

  /** For processes: options of {@code mpiexec} and of {@code java}, such as {@code -Xmx64m}. */
  String[] options() default {};
}
