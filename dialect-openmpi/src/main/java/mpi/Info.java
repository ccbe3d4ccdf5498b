package mpi;

import org.gamelan.Mpi;
import org.gamelan.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/** Hints, as keys and values. */
public final class Info implements Freeable, Cloneable {
  enum Kind {
    OWN,
    NULL,
    ENVIRONMENT
  }

  private final Kind kind;

  /** Null once freed, and for the environment until it is first read. */
  private volatile org.gamelan.info.@Nullable Info info;

  /** {@code MPI_Info_create}. */
  public Info() throws MPIException {
    this(org.gamelan.info.Info.of());
  }

  Info(org.gamelan.info.Info info) {
    this.kind = Kind.OWN;
    this.info = info;
  }

  Info(Kind kind) {
    this.kind = kind;
  }

  /** As an argument of a call, where null means no hints. */
  static org.gamelan.info.Info library(@Nullable Info info) {
    return info == null || info.kind == Kind.NULL ? org.gamelan.info.Info.NONE : info.live();
  }

  /** {@code MPI_Info_set}. */
  public void set(String key, String value) throws MPIException {
    Errors.run(() -> live().set(key, value));
  }

  /** Null if the key has no value ({@code MPI_Info_get}). */
  public @Nullable String get(String key) throws MPIException {
    return Errors.get(() -> live().get(key)).orElse(null);
  }

  /** {@code MPI_Info_delete}. */
  public void delete(String key) throws MPIException {
    Errors.run(() -> live().delete(key));
  }

  /** {@code MPI_Info_get_nkeys}. */
  public int size() throws MPIException {
    return Errors.get(() -> live().size());
  }

  /** {@code MPI_Info_get_nthkey}. */
  public String getKey(int i) throws MPIException {
    return Errors.get(() -> live().key(i));
  }

  /** {@code MPI_Info_dup}. */
  public Info dup() throws MPIException {
    return new Info(Errors.get(() -> live().duplicate()));
  }

  /** The same as {@link #dup}. */
  @Override
  public Info clone() {
    return Errors.unchecked(this::dup);
  }

  /** {@code MPI_Info_free}. */
  @Override
  public void free() throws MPIException {
    Errors.run(
        () -> {
          if (kind != Kind.OWN) {
            throw DialectErrors.predefined(ErrorClass.INFO, "info");
          }
          live();
          info = null;
        });
  }

  /** Whether this is {@code MPI.INFO_NULL}, or has been freed. */
  public boolean isNull() {
    return info == null && kind != Kind.ENVIRONMENT;
  }

  private org.gamelan.info.Info live() {
    org.gamelan.info.Info known = info;
    if (known == null) {
      known =
          switch (kind) {
            case OWN -> throw DialectErrors.freed(ErrorClass.INFO, "info");
            case NULL -> throw DialectErrors.infoNull();
            case ENVIRONMENT -> environment();
          };
      info = known;
    }
    return known;
  }

  /** Open MPI has keys of its own, and takes the main class as the command. */
  private static org.gamelan.info.Info environment() {
    String size = String.valueOf(World.mpi().world().size());
    String[] words = System.getProperty("sun.java.command", "java").split(" ", 2);
    return org.gamelan.info.Info.environment()
        .set("command", words[0])
        .set("argv", words.length > 1 ? words[1] : "")
        .set("maxprocs", size)
        .set("host", Mpi.processorName())
        .set("ompi_np", size)
        .set("ompi_num_apps", System.getenv().getOrDefault("OMPI_NUM_APP_CTX", "1"))
        .set("ompi_first_rank", System.getenv().getOrDefault("OMPI_FIRST_RANKS", "0"));
  }
}
