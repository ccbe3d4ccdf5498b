import module org.gamelan;

/** A typical small program. The launcher's cache holds what the compiler needs for it. */
record Sample(int rank, double value) {}

void main() {
  try (var mpi = Mpi.start()) {
    var samples = new ArrayList<Sample>();
    for (int i = 0; i < 3; i++) {
      samples.add(new Sample(mpi.world().rank(), Math.sqrt(i)));
    }
    samples.forEach(sample -> IO.println("sample " + sample.value()));
    mpi.world().barrier();
  }
}
