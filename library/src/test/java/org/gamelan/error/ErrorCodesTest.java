package org.gamelan.error;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.util.ArrayList;
import org.gamelan.Mpi;
import org.gamelan.PredefinedAttributes;
import org.gamelan.request.GeneralizedRequest;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;

class ErrorCodesTest {
  private final ErrorCodes codes = new ErrorCodes();

  @Test
  void anAddedCodeTravelsThroughHandlersAndRequests() {
    Job.THREADS.run(
        2,
        world -> {
          Mpi mpi = Mpi.of(world);
          ErrorCodes own = mpi.errorCodes();
          ErrorCode solver = own.addClass();
          ErrorCode diverged = own.addCode(solver);
          own.setDescription(diverged, "diverged");
          assertThat(world.attributes().get(PredefinedAttributes.LAST_USED_CODE))
              .contains(solver.number());
          assertThat(own.find(world.broadcast(diverged.number(), Integer.class, 0)))
              .containsSame(diverged);

          var heard = new ArrayList<MpiException>();
          mpi.self().setErrorHandler((_, error) -> heard.add(error));
          GeneralizedRequest request =
              mpi.startRequest(
                  () -> {
                    throw new MpiException(diverged, "after 9 steps.");
                  });
          request.complete();
          assertFails(ErrorClass.OTHER, request::await, "(diverged) on rank", "after 9 steps");
          assertThat(heard).map(error -> error.code().errorClass()).containsExactly(solver);
        });
  }

  @Test
  void aCodeOfAStandardClassKeepsThatClass() {
    ErrorCode code = codes.addCode(ErrorCode.of(ErrorClass.IO));
    assertThat(code.description()).isEmpty();
    assertThat(new MpiException(code, "").errorClass()).isEqualTo(ErrorClass.IO);
    assertThat(codes.lastClass()).isEqualTo(ErrorCodes.LAST_STANDARD);
    assertThat(codes.find(code.errorClass().number()))
        .contains(new MpiException(ErrorClass.IO, "").code());
    assertThat(code.errorClass().description()).isEqualTo(ErrorClass.IO.description());
  }

  @Test
  void removalGoesFromDescriptionToCodeToClass() {
    ErrorCode errorClass = codes.addClass();
    ErrorCode code = codes.addCode(errorClass);
    codes.setDescription(code, "first");
    codes.setDescription(code, "second");
    assertFails(ErrorClass.ARG, () -> codes.removeClass(errorClass), "(second)", "codes first");
    assertFails(ErrorClass.ARG, () -> codes.removeCode(code), "description");
    assertFails(ErrorClass.ARG, () -> codes.removeCode(errorClass), "is a class");
    assertFails(ErrorClass.ARG, () -> codes.addCode(code), "is a code");
    codes.removeDescription(code);
    assertFails(ErrorClass.ARG, () -> codes.removeDescription(code), "no description");
    codes.removeCode(code);
    codes.removeClass(errorClass);
    assertFails(ErrorClass.ARG, () -> codes.addCode(errorClass), "has been removed");
    assertThat(codes.find(code.number())).isEmpty();
    assertThat(codes.lastClass()).isEqualTo(ErrorCodes.LAST_STANDARD);
    assertThat(codes.addClass().number()).isGreaterThan(code.number());
  }

  @Test
  void theStandardsCodesCannotBeChanged() {
    ErrorCode standard = ErrorCode.of(ErrorClass.TAG);
    assertFails(ErrorClass.ARG, () -> codes.setDescription(standard, ""), "MPI_ERR_TAG");
    assertFails(ErrorClass.ARG, () -> codes.removeClass(standard), "cannot be changed");
    assertFails(ErrorClass.ARG, () -> codes.addCode(ErrorCode.of(ErrorClass.SUCCESS)), "no error");
  }
}
