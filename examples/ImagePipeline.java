// Sharpens an image in three stages. The first rank reads it, the middle ranks each filter a strip,
// and the last rank writes the result. The 16-bit pixels move through windows on three
// communicators: forward (all but the last rank), compute (the middle ranks) and backward (all but
// the first).
//
//   bin/mpiexec -n 5 examples/ImagePipeline.java [input.png [output.png]]
//
// With no input it makes a test card. The output is grey, and is sharpened.png unless named.

import module org.gamelan;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferUShort;
import javax.imageio.ImageIO;

record Size(int width, int height) {}

/** The rows from {@code top} to just before {@code bottom}. */
record Strip(int top, int bottom) {
  int rows() {
    return bottom - top;
  }
}

void main(String[] arguments) throws IOException {
  try (var mpi = Mpi.start()) {
    var world = mpi.world();
    int last = world.size() - 1;
    if (last < 2) {
      world.abort(2, "The pipeline needs 3 ranks or more.");
    }
    // A rank that is not in a group gets an empty Optional, so it cannot make a window there.
    var forward = world.create(world.group().exclude(last));
    var compute = world.create(world.group().exclude(0, last));
    var backward = world.create(world.group().exclude(0));

    var input = world.rank() == 0 ? read(arguments) : null;
    var own = input == null ? null : new Size(input.getWidth(), input.getHeight());
    var size = world.broadcast(own, Size.class, 0);
    if (size.height() < last - 1) {
      world.abort(2, "The image has fewer rows than there are ranks to filter them.");
    }

    if (input != null) {
      Window.over(forward.orElseThrow(), pixels(input)).close(); // waits until all have read
    } else if (world.rank() < last) {
      filter(forward.orElseThrow(), compute.orElseThrow(), backward.orElseThrow(), size);
    } else {
      var output = grey(size.width(), size.height());
      Window.over(backward.orElseThrow(), pixels(output)).close(); // waits until all have written
      var file = new File(arguments.length > 1 ? arguments[1] : "sharpened.png");
      ImageIO.write(output, "png", file);
      IO.println("Wrote " + file + ", " + size.width() + " x " + size.height());
    }
  }
}

void filter(Communicator forward, Communicator compute, Communicator backward, Size size) {
  int me = compute.rank();
  int width = size.width();
  var strip = strip(me, compute.size(), size);
  int rows = strip.rows();

  // The strip lies between a row for the neighbour above and one for the neighbour below.
  var in = new short[rows + 2][width];
  try (var image = Window.over(forward, null);
      var _ = image.lock(LockType.SHARED, 0)) {
    image
        .matrix(width)
        .block(0, strip.top(), 0, rows, width)
        .get(Arrays.copyOfRange(in, 1, rows + 1));
  }

  // At the top and the bottom of the image, the edge row is its own neighbour.
  try (var strips = Window.over(compute, in);
      var _ = strips.fenced()) {
    var matrix = strips.matrix();
    var above = me == 0 ? matrix.row(me, 0) : matrix.row(me - 1, matrix.rows(me - 1) - 1);
    var below = me == compute.size() - 1 ? matrix.row(me, rows + 1) : matrix.row(me + 1, 0);
    above.put(in[1]);
    below.put(in[rows]);
  }

  var out = new short[rows][];
  Arrays.setAll(out, row -> sharpen(in[row], in[row + 1], in[row + 2]));

  int writer = backward.size() - 1;
  try (var image = Window.over(backward, null);
      var _ = image.lock(LockType.SHARED, writer)) {
    image.matrix(width).block(writer, strip.top(), 0, rows, width).put(out);
  }
}

Strip strip(int rank, int ranks, Size size) {
  return new Strip(size.height() * rank / ranks, size.height() * (rank + 1) / ranks);
}

short[] sharpen(short[] above, short[] row, short[] below) {
  var sharp = new short[row.length];
  for (int x = 0; x < row.length; x++) {
    int around =
        level(above[x])
            + level(below[x])
            + level(row[Math.max(x - 1, 0)])
            + level(row[Math.min(x + 1, row.length - 1)]);
    sharp[x] = (short) Math.clamp(5L * level(row[x]) - around, 0, 0xffff);
  }
  return sharp;
}

int level(short pixel) {
  return Short.toUnsignedInt(pixel);
}

BufferedImage read(String[] arguments) throws IOException {
  if (arguments.length == 0) {
    var card = grey(640, 480);
    short[] pixels = pixels(card);
    for (int i = 0; i < pixels.length; i++) {
      double radius = Math.hypot(i % 640 - 320, i / 640 - 240);
      pixels[i] = (short) (32_768 + 12_000 * Math.cos(radius * radius / 300));
    }
    return card;
  }
  var given = ImageIO.read(new File(arguments[0]));
  if (given == null) {
    throw new IOException(arguments[0] + " is not an image that Java can read");
  } else if (given.getType() == BufferedImage.TYPE_USHORT_GRAY) {
    return given;
  }
  var converted = grey(given.getWidth(), given.getHeight());
  for (int y = 0; y < given.getHeight(); y++) {
    for (int x = 0; x < given.getWidth(); x++) {
      converted.setRGB(x, y, given.getRGB(x, y));
    }
  }
  return converted;
}

BufferedImage grey(int width, int height) {
  return new BufferedImage(width, height, BufferedImage.TYPE_USHORT_GRAY);
}

short[] pixels(BufferedImage image) {
  return ((DataBufferUShort) image.getRaster().getDataBuffer()).getData();
}
