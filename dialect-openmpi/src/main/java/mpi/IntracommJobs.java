package mpi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Port;
import org.gamelan.communicator.Spawn;
import org.jspecify.annotations.Nullable;

/** The calls of an {@link Intracomm} that start other jobs, or meet them. */
public abstract class IntracommJobs extends IntracommScans {
  /** More than any launcher starts, which a soft request may still name. */
  private static final int MOST_CODES = 1 << 20;

  IntracommJobs() {}

  /** {@code MPI_Open_port}. */
  public static String openPort() throws MPIException {
    return openPort(MPI.INFO_NULL);
  }

  /** {@code MPI_Open_port}. */
  public static String openPort(Info info) throws MPIException {
    return Errors.get(() -> Port.open(World.mpi().self(), Info.library(info)));
  }

  /** {@code MPI_Close_port}. */
  public static void closePort(String name) throws MPIException {
    Errors.run(() -> Port.close(World.mpi().self(), name));
  }

  /** {@code MPI_Comm_accept}. */
  public final Intercomm accept(@Nullable String port, int root) throws MPIException {
    return accept(port, MPI.INFO_NULL, root);
  }

  /** {@code MPI_Comm_accept}. */
  public final Intercomm accept(@Nullable String port, Info info, int root) throws MPIException {
    return create(new Intercomm(), c -> Port.accept(c, port, Info.library(info), root));
  }

  /** {@code MPI_Comm_connect}. */
  public final Intercomm connect(@Nullable String port, int root) throws MPIException {
    return connect(port, MPI.INFO_NULL, root);
  }

  /** {@code MPI_Comm_connect}. */
  public final Intercomm connect(@Nullable String port, Info info, int root) throws MPIException {
    return create(new Intercomm(), c -> Port.connect(c, port, Info.library(info), root));
  }

  /** {@code MPI_Publish_name}. */
  public static void publishName(String service, String port) throws MPIException {
    Errors.run(() -> Port.publish(World.mpi().self(), service, port));
  }

  /** {@code MPI_Publish_name}; no hint has an effect. */
  public static void publishName(String service, Info info, String port) throws MPIException {
    publishName(service, port);
  }

  /** {@code MPI_Unpublish_name}. */
  public static void unpublishName(String service, String port) throws MPIException {
    Errors.run(() -> Port.unpublish(World.mpi().self(), service, port));
  }

  /** {@code MPI_Unpublish_name}; no hint has an effect. */
  public static void unpublishName(String service, Info info, String port) throws MPIException {
    unpublishName(service, port);
  }

  /** {@code MPI_Lookup_name}. */
  public static String lookupName(String service) throws MPIException {
    return lookupName(service, MPI.INFO_NULL);
  }

  /** {@code MPI_Lookup_name}. */
  public static String lookupName(String service, Info info) throws MPIException {
    return Errors.get(() -> Port.lookUp(World.mpi().self(), service, Info.library(info)));
  }

  /** The arguments and the error codes may be null ({@code MPI_Comm_spawn}). */
  public final Intercomm spawn(
      String command,
      String @Nullable [] argv,
      int maxprocs,
      Info info,
      int root,
      int @Nullable [] errcodes)
      throws MPIException {
    return spawnMultiple(
        new String[] {command},
        argv == null ? null : new String[][] {argv},
        new int[] {maxprocs},
        new Info[] {info},
        root,
        errcodes);
  }

  /**
   * All but the root and the error codes count only at the root. There is a code for each process
   * that was asked for ({@code MPI_Comm_spawn_multiple}).
   */
  public final Intercomm spawnMultiple(
      String[] commands,
      String @Nullable [][] argv,
      int[] maxprocs,
      Info @Nullable [] info,
      int root,
      int @Nullable [] errcodes)
      throws MPIException {
    int[] codes = errcodes == null ? new int[0] : errcodes;
    Arrays.fill(codes, MPI.ERR_SPAWN);
    Supplier<List<Spawn>> programs = () -> programs(commands, argv, maxprocs, info);
    return create(
        new Intercomm(),
        c -> {
          Communicator children = c.spawnLazily(root, programs);
          int[] all =
              c.broadcast(
                  c.rank() == root ? codes(programs.get(), maxprocs) : null, int[].class, root);
          System.arraycopy(all, 0, codes, 0, Math.min(all.length, codes.length));
          return children;
        });
  }

  private static List<Spawn> programs(
      String @Nullable [] commands,
      String @Nullable [][] argv,
      int @Nullable [] maxprocs,
      Info @Nullable [] info) {
    if (commands == null
        || maxprocs == null
        || Arrays.asList(commands).contains(null)
        || maxprocs.length < commands.length
        || (argv != null && argv.length < commands.length)
        || (info != null && info.length < commands.length)) {
      throw DialectErrors.spawnArrays();
    }
    var programs = new ArrayList<Spawn>();
    for (int i = 0; i < commands.length; i++) {
      // As in C, a null ends the arguments.
      String[] arguments =
          Stream.ofNullable(argv == null ? null : argv[i])
              .flatMap(Arrays::stream)
              .takeWhile(Objects::nonNull)
              .toArray(String[]::new);
      programs.add(
          Spawn.of(maxprocs[i], commands[i], arguments)
              .with(Info.library(info == null ? null : info[i])));
    }
    return programs;
  }

  private static int[] codes(List<Spawn> programs, int[] maxprocs) {
    return IntStream.range(0, programs.size())
        .flatMap(
            i -> {
              int started = programs.get(i).ranks();
              return IntStream.range(0, Math.min(maxprocs[i], MOST_CODES))
                  .map(rank -> rank < started ? MPI.SUCCESS : MPI.ERR_SPAWN);
            })
        .toArray();
  }
}
