// Rank 1 owns a plain double[][]. Rank 0 writes a row, a column and a block of it by their
// coordinates, and reads a column back. Rank 1 takes no part.
//
//   bin/mpiexec -n 2 examples/MatrixWindow.java

import module org.gamelan;

void main() {
  try (var mpi = Mpi.start()) {
    var world = mpi.world();
    int owner = world.size() - 1;
    var cells = new double[world.rank() == owner ? 4 : 0][5];

    // The size and the unit come from the array. For a flat one, say window.matrix(5).
    try (var window = Window.over(world, cells)) {
      if (world.rank() == 0) {
        var matrix = window.matrix();
        var column = new double[4];
        try (var _ = window.lock(LockType.EXCLUSIVE, owner)) {
          matrix.row(owner, 0).put(new double[] {1, 2, 3, 4, 5});
          matrix.block(owner, 2, 1, 2, 2).put(new double[][] {{6, 7}, {8, 9}});
          window.flush(owner); // before anything else touches the same cells
          matrix.column(owner, 2).accumulate(new double[] {10, 20, 30, 40}, Op.SUM);
          window.flush(owner);
          matrix.column(owner, 2).get(column);
        }
        IO.println("Column 2 is " + Arrays.toString(column));
      }
    }

    for (double[] row : cells) {
      IO.println(Arrays.toString(row));
    }
  }
}
