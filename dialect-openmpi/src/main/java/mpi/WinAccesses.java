package mpi;

import java.nio.Buffer;
import java.util.function.Function;
import org.gamelan.window.AccessCalls;
import org.gamelan.window.Window;
import org.jspecify.annotations.Nullable;

/** The accesses of a {@link Win}. Public only so that reflection can reach them. */
public abstract class WinAccesses extends WinBase {
  WinAccesses(Window window) {
    super(window);
  }

  /** {@code MPI_Put}. */
  public void put(
      @Nullable Buffer origin,
      int orgCount,
      @Nullable Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    run(
        w ->
            w.put(
                Buffers.data(origin, orgCount, orgType, targetRank),
                Numbers.destination(targetRank),
                targetDisp,
                targetCount,
                Datatype.library(targetType)));
  }

  /** {@code MPI_Rput}. */
  public final Request rPut(
      @Nullable Buffer origin,
      int orgCount,
      @Nullable Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return request(
        w ->
            w.put(
                Buffers.data(origin, orgCount, orgType, targetRank),
                Numbers.destination(targetRank),
                targetDisp,
                targetCount,
                Datatype.library(targetType)));
  }

  /** {@code MPI_Get}. */
  public void get(
      @Nullable Buffer origin,
      int orgCount,
      @Nullable Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    run(
        w ->
            w.get(
                Buffers.data(origin, orgCount, orgType, targetRank),
                Numbers.destination(targetRank),
                targetDisp,
                targetCount,
                Datatype.library(targetType)));
  }

  /** {@code MPI_Rget}. */
  public final Request rGet(
      @Nullable Buffer origin,
      int orgCount,
      @Nullable Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return request(
        w ->
            w.get(
                Buffers.data(origin, orgCount, orgType, targetRank),
                Numbers.destination(targetRank),
                targetDisp,
                targetCount,
                Datatype.library(targetType)));
  }

  /** {@code MPI_Accumulate}. */
  public void accumulate(
      @Nullable Buffer origin,
      int orgCount,
      @Nullable Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    run(
        w ->
            w.accumulate(
                Buffers.data(origin, orgCount, orgType, targetRank),
                Numbers.destination(targetRank),
                targetDisp,
                targetCount,
                Datatype.library(targetType),
                Op.library(op, targetType)));
  }

  /** {@code MPI_Raccumulate}. */
  public Request rAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      @Nullable Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return request(
        w ->
            w.accumulate(
                Buffers.data(origin, orgCount, orgType, targetRank),
                Numbers.destination(targetRank),
                targetDisp,
                targetCount,
                Datatype.library(targetType),
                Op.library(op, targetType)));
  }

  /** {@code MPI_Get_accumulate}. */
  public void getAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      @Nullable Datatype orgType,
      @Nullable Buffer resultAddr,
      int resCount,
      @Nullable Datatype resType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    run(
        w ->
            w.getAccumulate(
                op == MPI.NO_OP ? null : Buffers.data(origin, orgCount, orgType, targetRank),
                Buffers.data(resultAddr, resCount, resType, targetRank),
                Numbers.destination(targetRank),
                targetDisp,
                targetCount,
                Datatype.library(targetType),
                Op.library(op, targetType)));
  }

  /** {@code MPI_Rget_accumulate}. */
  public Request rGetAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      @Nullable Datatype orgType,
      @Nullable Buffer resultAddr,
      int resCount,
      @Nullable Datatype resType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return request(
        w ->
            w.getAccumulate(
                op == MPI.NO_OP ? null : Buffers.data(origin, orgCount, orgType, targetRank),
                Buffers.data(resultAddr, resCount, resType, targetRank),
                Numbers.destination(targetRank),
                targetDisp,
                targetCount,
                Datatype.library(targetType),
                Op.library(op, targetType)));
  }

  /** {@code MPI_Compare_and_swap}. */
  public void compareAndSwap(
      Buffer origin,
      Buffer compareAddr,
      Buffer resultAddr,
      Datatype targetType,
      int targetRank,
      int targetDisp)
      throws MPIException {
    run(
        w ->
            w.compareAndSwap(
                Buffers.data(compareAddr, 1, targetType),
                Buffers.data(origin, 1, targetType),
                Buffers.data(resultAddr, 1, targetType),
                Datatype.library(targetType),
                Numbers.destination(targetRank),
                targetDisp));
  }

  /** {@code MPI_Fetch_and_op}. */
  public void fetchAndOp(
      @Nullable Buffer origin,
      Buffer resultAddr,
      Datatype dataType,
      int targetRank,
      int targetDisp,
      Op op)
      throws MPIException {
    run(
        w ->
            w.fetchAndOp(
                op == MPI.NO_OP ? null : Buffers.data(origin, 1, dataType),
                Buffers.data(resultAddr, 1, dataType),
                Datatype.library(dataType),
                Numbers.destination(targetRank),
                targetDisp,
                Op.library(op, dataType)));
  }

  private Request request(
      Function<AccessCalls<org.gamelan.request.Request>, org.gamelan.request.Request> call)
      throws MPIException {
    return new Request(ask(w -> call.apply(w.nonblocking())), this);
  }
}
