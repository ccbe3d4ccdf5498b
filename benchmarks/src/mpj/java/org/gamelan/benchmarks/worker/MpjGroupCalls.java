package org.gamelan.benchmarks.worker;

import mpi.Intracomm;
import mpi.MPI;
import org.gamelan.benchmarks.worker.DialectCalls.Parts;
import org.gamelan.benchmarks.worker.MpjCalls.View;

/** The jobs' collectives in MPJ's API. */
record MpjGroupCalls(Intracomm comm, int size) implements GroupCalls {
  static GroupCalls of(Intracomm comm) {
    return new MpjGroupCalls(comm, comm.Size());
  }

  @Override
  public int rank() {
    return comm.Rank();
  }

  @Override
  public void barrier() {
    comm.Barrier();
  }

  @Override
  public void broadcast(Object view, int root) {
    var v = (View) view;
    comm.Bcast(v.array(), v.offset(), v.count(), v.type(), root);
  }

  @Override
  public void gather(Object send, Object receive, int root) {
    var s = (View) send;
    var r = (View) receive;
    comm.Gather(
        s.array(),
        s.offset(),
        s.count(),
        s.type(),
        r.array(),
        r.offset(),
        s.count(),
        r.type(),
        root);
  }

  @Override
  public void gatherv(Object send, Object parts, int root) {
    var s = (View) send;
    var p = (Parts) parts;
    comm.Gatherv(
        s.array(),
        s.offset(),
        s.count(),
        s.type(),
        p.array(),
        0,
        p.counts(),
        p.displacements(),
        MPI.DOUBLE,
        root);
  }

  @Override
  public void scatter(Object send, Object receive, int root) {
    var s = (View) send;
    var r = (View) receive;
    comm.Scatter(
        s.array(),
        s.offset(),
        r.count(),
        s.type(),
        r.array(),
        r.offset(),
        r.count(),
        r.type(),
        root);
  }

  @Override
  public void scatterv(Object parts, Object receive, int root) {
    var r = (View) receive;
    var p = (Parts) parts;
    comm.Scatterv(
        p.array(),
        0,
        p.counts(),
        p.displacements(),
        MPI.DOUBLE,
        r.array(),
        r.offset(),
        r.count(),
        r.type(),
        root);
  }

  @Override
  public void allgather(Object send, Object receive) {
    var s = (View) send;
    var r = (View) receive;
    comm.Allgather(
        s.array(), s.offset(), s.count(), s.type(), r.array(), r.offset(), s.count(), r.type());
  }

  @Override
  public void allgatherv(Object send, Object parts) {
    var s = (View) send;
    var p = (Parts) parts;
    comm.Allgatherv(
        s.array(),
        s.offset(),
        s.count(),
        s.type(),
        p.array(),
        0,
        p.counts(),
        p.displacements(),
        MPI.DOUBLE);
  }

  @Override
  public void alltoall(Object send, Object receive) {
    var s = (View) send;
    var r = (View) receive;
    comm.Alltoall(
        s.array(),
        s.offset(),
        s.count() / size,
        s.type(),
        r.array(),
        r.offset(),
        r.count() / size,
        r.type());
  }

  @Override
  public void alltoallv(Object sendParts, Object receiveParts) {
    var s = (Parts) sendParts;
    var r = (Parts) receiveParts;
    comm.Alltoallv(
        s.array(),
        0,
        s.counts(),
        s.displacements(),
        MPI.DOUBLE,
        r.array(),
        0,
        r.counts(),
        r.displacements(),
        MPI.DOUBLE);
  }

  @Override
  public void reduce(Object send, Object receive, int root) {
    var s = (View) send;
    var r = (View) receive;
    comm.Reduce(s.array(), 0, r.array(), 0, s.count(), MPI.DOUBLE, MPI.SUM, root);
  }

  @Override
  public void allreduce(Object send, Object receive) {
    var s = (View) send;
    var r = (View) receive;
    comm.Allreduce(s.array(), 0, r.array(), 0, s.count(), MPI.DOUBLE, MPI.SUM);
  }

  @Override
  public void reduceScatter(Object send, Object receive, long[] counts) {
    var s = (View) send;
    var r = (View) receive;
    comm.Reduce_scatter(s.array(), 0, r.array(), 0, DialectCalls.ints(counts), MPI.DOUBLE, MPI.SUM);
  }

  @Override
  public void reduceScatterBlock(Object send, Object receive) {
    throw DialectCalls.notRun("reduce-scatter-block");
  }

  @Override
  public void scan(Object send, Object receive) {
    var s = (View) send;
    var r = (View) receive;
    comm.Scan(s.array(), 0, r.array(), 0, s.count(), MPI.DOUBLE, MPI.SUM);
  }

  @Override
  public void exclusiveScan(Object send, Object receive) {
    throw DialectCalls.notRun("exscan");
  }

  @Override
  public void free() {
    comm.Free();
  }
}
