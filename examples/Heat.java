// Heat spreads from three burners through a square plate whose rim is kept cold. The ranks form a
// 2-D grid; each updates one tile, and trades its edges with its neighbours before every step.
// The numbers are the same on any number of ranks. The result is drawn to heat.png.
//
//   bin/mpiexec -n 4 examples/Heat.java
//
// Given a file, it saves the plate there every 500 steps, and starts from it if it exists. The job
// may be killed at any moment, and go on with another number of ranks. A number ends it early.
//
//   bin/mpiexec -n 4 examples/Heat.java heat.checkpoint 1000
//   bin/mpiexec -n 3 examples/Heat.java heat.checkpoint

import module java.desktop;
import module org.gamelan;

import java.util.List;

record Burner(int row, int column, int radius, double degrees) {}

/** Part of the plate, row by row, inside a halo that is one cell wide. */
record Tile(int top, int left, int rows, int columns, double[] cells) {
  int index(int row, int column) {
    return (row + 1) * (columns + 2) + column + 1;
  }
}

static final int SIDE = 256;
static final int STEPS = 2500;
static final List<Burner> BURNERS =
    List.of(
        new Burner(80, 75, 22, 100), new Burner(105, 185, 13, 80), new Burner(185, 125, 18, 90));

void main(String[] arguments) throws IOException {
  Optional<Path> checkpoint = Arrays.stream(arguments).findFirst().map(Path::of);
  int steps = arguments.length > 1 ? Integer.parseInt(arguments[1]) : STEPS;
  try (var mpi = Mpi.start();
      var grid = Cartesian.create(mpi.world(), Grid.balanced(mpi.world().size(), 2))) {
    if (grid.grid().size(0) > SIDE) {
      grid.abort(2, "the plate cannot be cut into " + grid.grid() + " tiles");
    }
    report(grid, "Plate of %d x %d cells on %s ranks".formatted(SIDE, SIDE, grid.grid()));

    var part = ArrayPart.of(grid, SIDE, SIDE).withHalo(1);
    Tile now = newTile(part);
    Tile next = newTile(part);
    var saved = new int[1];
    if (grid.broadcast(checkpoint.filter(Files::exists).isPresent(), 0)) {
      ArrayFile.read(grid, checkpoint.orElseThrow(), saved, part, now.cells());
      report(grid, "Going on from step " + saved[0]);
    }
    var column = Datatype.DOUBLE.vector(now.rows(), 1, now.columns() + 2).commit();
    for (int step = saved[0] + 1; step <= steps; step++) {
      exchangeHalos(grid, now, column);
      diffuse(now, next);
      heat(next);
      if (step % 500 == 0) {
        double change = grid.allreduce(largestChange(now, next), Op.MAX);
        report(grid, String.format(Locale.ROOT, "step %d: largest change %.6f", step, change));
        if (checkpoint.isPresent()) {
          ArrayFile.write(grid, checkpoint.get(), step, part, next.cells());
        }
      }
      Tile old = now;
      now = next;
      next = old;
    }

    var tiles = grid.gatherObjects(now, Tile.class, 0);
    if (tiles.isPresent()) {
      draw(tiles.get());
    }
  }
}

Tile newTile(ArrayPart part) {
  int top = (int) part.start(0);
  int left = (int) part.start(1);
  int rows = (int) part.count(0);
  int columns = (int) part.count(1);
  return new Tile(top, left, rows, columns, new double[(rows + 2) * (columns + 2)]);
}

/** The neighbours are up, down, left and right. At the rim there is none, and the halo stays 0. */
void exchangeHalos(Cartesian grid, Tile tile, Datatype column) {
  IntFunction<Data> rowAt = i -> Data.slice(tile.cells(), tile.index(i, 0), tile.columns());
  IntFunction<Data> columnAt = j -> Data.of(tile.cells(), tile.index(0, j), 1, column);
  int bottom = tile.rows() - 1;
  int right = tile.columns() - 1;
  var edges =
      Blocks.of(rowAt.apply(0), rowAt.apply(bottom), columnAt.apply(0), columnAt.apply(right));
  var halos =
      Blocks.of(
          rowAt.apply(-1), rowAt.apply(bottom + 1), columnAt.apply(-1), columnAt.apply(right + 1));
  grid.neighbors().alltoallv(edges, halos);
}

/** Keeps two cells in variables, since JDK 25 makes no vector code for a loop over neighbours. */
void diffuse(Tile from, Tile to) {
  double[] u = from.cells();
  double[] v = to.cells();
  int width = from.columns() + 2;
  for (int row = 0; row < from.rows(); row++) {
    int first = from.index(row, 0);
    double west = u[first - 1];
    double here = u[first];
    for (int i = first; i < first + from.columns(); i++) {
      double east = u[i + 1];
      v[i] = 0.2 * (here + u[i - width] + u[i + width] + west + east);
      west = here;
      here = east;
    }
  }
}

/** Holds the cells under each burner at its temperature. */
void heat(Tile tile) {
  for (var burner : BURNERS) {
    for (int down = -burner.radius(); down <= burner.radius(); down++) {
      int half = (int) Math.sqrt(burner.radius() * burner.radius() - down * down);
      int row = burner.row() + down - tile.top();
      int from = Math.max(burner.column() - half - tile.left(), 0);
      int to = Math.min(burner.column() + half + 1 - tile.left(), tile.columns());
      if (row >= 0 && row < tile.rows() && from < to) {
        Arrays.fill(tile.cells(), tile.index(row, from), tile.index(row, to), burner.degrees());
      }
    }
  }
}

double largestChange(Tile before, Tile after) {
  return IntStream.range(0, before.rows())
      .flatMap(row -> IntStream.range(before.index(row, 0), before.index(row, before.columns())))
      .mapToDouble(i -> Math.abs(after.cells()[i] - before.cells()[i]))
      .max()
      .orElseThrow();
}

void draw(List<Tile> tiles) throws IOException {
  var plate = new double[SIDE * SIDE];
  for (var tile : tiles) {
    for (int row = 0; row < tile.rows(); row++) {
      int start = (tile.top() + row) * SIDE + tile.left();
      System.arraycopy(tile.cells(), tile.index(row, 0), plate, start, tile.columns());
    }
  }
  var image = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_RGB);
  image.setRGB(0, 0, SIDE, SIDE, Arrays.stream(plate).mapToInt(t -> glow(t)).toArray(), 0, SIDE);
  ImageIO.write(image, "png", new File("heat.png"));
  double mean = Arrays.stream(plate).average().orElseThrow();
  IO.println(String.format(Locale.ROOT, "Mean temperature %.9f; wrote heat.png", mean));
}

/** Black, through red and yellow, to white. */
int glow(double degrees) {
  int level = (int) (3 * 255 * degrees / 100);
  return Math.clamp(level, 0, 255) << 16
      | Math.clamp(level - 255, 0, 255) << 8
      | Math.clamp(level - 510, 0, 255);
}

void report(Communicator ranks, String line) {
  if (ranks.rank() == 0) {
    IO.println(line);
  }
}
