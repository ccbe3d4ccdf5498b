package org.gamelan.benchmarks.worker;

import static org.gamelan.benchmarks.worker.OpenMpiCalls.get;
import static org.gamelan.benchmarks.worker.OpenMpiCalls.run;

import mpi.Intracomm;
import mpi.MPI;
import org.gamelan.benchmarks.worker.DialectCalls.Parts;
import org.gamelan.benchmarks.worker.OpenMpiCalls.View;

/** The jobs' collectives through the Open MPI dialect. */
record OpenMpiGroupCalls(Intracomm comm, int size) implements GroupCalls {
  static GroupCalls of(Intracomm comm) {
    return new OpenMpiGroupCalls(comm, get(comm::getSize));
  }

  @Override
  public int rank() {
    return get(() -> comm.getRank());
  }

  @Override
  public void barrier() {
    run(() -> comm.barrier());
  }

  @Override
  public void broadcast(Object view, int root) {
    var v = (View) view;
    run(() -> comm.bcast(v.array(), v.count(), v.type(), root));
  }

  @Override
  public void gather(Object send, Object receive, int root) {
    var s = (View) send;
    var r = (View) receive;
    run(() -> comm.gather(s.array(), s.count(), s.type(), r.array(), s.count(), r.type(), root));
  }

  @Override
  public void gatherv(Object send, Object parts, int root) {
    var s = (View) send;
    var p = (Parts) parts;
    run(
        () ->
            comm.gatherv(
                s.array(),
                s.count(),
                s.type(),
                p.array(),
                p.counts(),
                p.displacements(),
                MPI.DOUBLE,
                root));
  }

  @Override
  public void scatter(Object send, Object receive, int root) {
    var s = (View) send;
    var r = (View) receive;
    run(() -> comm.scatter(s.array(), r.count(), s.type(), r.array(), r.count(), r.type(), root));
  }

  @Override
  public void scatterv(Object parts, Object receive, int root) {
    var r = (View) receive;
    var p = (Parts) parts;
    run(
        () ->
            comm.scatterv(
                p.array(),
                p.counts(),
                p.displacements(),
                MPI.DOUBLE,
                r.array(),
                r.count(),
                r.type(),
                root));
  }

  @Override
  public void allgather(Object send, Object receive) {
    var s = (View) send;
    var r = (View) receive;
    run(() -> comm.allGather(s.array(), s.count(), s.type(), r.array(), s.count(), r.type()));
  }

  @Override
  public void allgatherv(Object send, Object parts) {
    var s = (View) send;
    var p = (Parts) parts;
    run(
        () ->
            comm.allGatherv(
                s.array(),
                s.count(),
                s.type(),
                p.array(),
                p.counts(),
                p.displacements(),
                MPI.DOUBLE));
  }

  @Override
  public void alltoall(Object send, Object receive) {
    var s = (View) send;
    var r = (View) receive;
    run(
        () ->
            comm.allToAll(
                s.array(), s.count() / size, s.type(), r.array(), r.count() / size, r.type()));
  }

  @Override
  public void alltoallv(Object sendParts, Object receiveParts) {
    var s = (Parts) sendParts;
    var r = (Parts) receiveParts;
    run(
        () ->
            comm.allToAllv(
                s.array(),
                s.counts(),
                s.displacements(),
                MPI.DOUBLE,
                r.array(),
                r.counts(),
                r.displacements(),
                MPI.DOUBLE));
  }

  @Override
  public void reduce(Object send, Object receive, int root) {
    var s = (View) send;
    var r = (View) receive;
    run(() -> comm.reduce(s.array(), r.array(), s.count(), MPI.DOUBLE, MPI.SUM, root));
  }

  @Override
  public void allreduce(Object send, Object receive) {
    var s = (View) send;
    var r = (View) receive;
    run(() -> comm.allReduce(s.array(), r.array(), s.count(), MPI.DOUBLE, MPI.SUM));
  }

  @Override
  public void reduceScatter(Object send, Object receive, long[] counts) {
    var s = (View) send;
    var r = (View) receive;
    run(
        () ->
            comm.reduceScatter(
                s.array(), r.array(), DialectCalls.ints(counts), MPI.DOUBLE, MPI.SUM));
  }

  @Override
  public void reduceScatterBlock(Object send, Object receive) {
    var s = (View) send;
    var r = (View) receive;
    run(() -> comm.reduceScatterBlock(s.array(), r.array(), r.count(), MPI.DOUBLE, MPI.SUM));
  }

  @Override
  public void scan(Object send, Object receive) {
    var s = (View) send;
    var r = (View) receive;
    run(() -> comm.scan(s.array(), r.array(), s.count(), MPI.DOUBLE, MPI.SUM));
  }

  @Override
  public void exclusiveScan(Object send, Object receive) {
    var s = (View) send;
    var r = (View) receive;
    run(() -> comm.exScan(s.array(), r.array(), s.count(), MPI.DOUBLE, MPI.SUM));
  }

  @Override
  public void free() {
    run(() -> comm.free());
  }
}
