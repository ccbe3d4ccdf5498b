package org.gamelan.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.util.Arrays;
import java.util.Random;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.info.Info;
import org.gamelan.reduction.Op;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixTest {
  private static final int COLUMNS = 37;

  @ParameterizedTest
  @ValueSource(strings = {"rows", "flat", "allocated"})
  void blocksRowsAndColumnsMatchASerialModel(String memory) {
    Job.runOnAll(
        3,
        world -> {
          int target = (world.rank() + 1) % 3;
          int own = 50 + world.rank();
          var model = new double[50 + target][COLUMNS];
          var random = new Random(world.rank());
          try (var window =
                  switch (memory) {
                    case "rows" -> Window.over(world, new double[own][COLUMNS]);
                    case "flat" -> Window.over(world, new double[own * COLUMNS]);
                    default -> Window.allocate(world, (long) own * COLUMNS, Datatype.DOUBLE);
                  };
              var _ = window.lockAll()) {
            Matrix matrix = memory.equals("rows") ? window.matrix() : window.matrix(COLUMNS);
            for (int round = 0; round < 100; round++) {
              changeBlock(matrix, target, model, random);
              window.flush(target);
              int r = random.nextInt(model.length);
              int c = random.nextInt(COLUMNS);
              var row = new double[COLUMNS];
              var column = new double[model.length];
              matrix.row(target, r).get(row);
              matrix.column(target, c).get(column);
              window.flush(target);
              assertThat(row).isEqualTo(model[r]);
              assertThat(column)
                  .isEqualTo(Arrays.stream(model).mapToDouble(each -> each[c]).toArray());
            }
          }
        });
  }

  private static void changeBlock(Matrix matrix, int target, double[][] model, Random random) {
    int top = random.nextInt(model.length);
    int left = random.nextInt(COLUMNS);
    int width = random.nextInt(COLUMNS - left + 1);
    var block = new double[random.nextInt(model.length - top + 1)][];
    Arrays.setAll(block, _ -> random.doubles(width).toArray());
    Section section = matrix.block(target, top, left, block.length, width);
    boolean adds = random.nextBoolean();
    if (adds) {
      section.accumulate(block, Op.SUM);
    } else {
      section.put(block);
    }
    for (int r = 0; r < block.length; r++) {
      for (int c = 0; c < width; c++) {
        model[top + r][left + c] = block[r][c] + (adds ? model[top + r][left + c] : 0);
      }
    }
  }

  @Test
  void mistakesAreExplainedInCoordinates() {
    Job.THREADS.run(
        1,
        world -> {
          try (var rows = Window.over(world, new double[4][6]);
              var flat = Window.over(world, new double[24], 24, 8, Info.NONE);
              var _ = rows.fenced()) {
            assertFails(
                ErrorClass.RMA_RANGE,
                () -> rows.matrix().column(0, 6),
                "column 6",
                "4 x 6 matrix of rank 0");
            assertFails(
                ErrorClass.RMA_RANGE,
                () -> rows.matrix().block(0, 3, 0, 2, 1),
                "2 x 1 elements from row 3");
            assertFails(
                ErrorClass.COUNT,
                () -> rows.matrix().row(0, 1).put(new double[4]),
                "1 x 6 elements",
                "4 DOUBLE");
            assertFails(
                ErrorClass.TYPE,
                () -> rows.matrix().row(0, 1).put(new long[6]),
                "6 LONG",
                "6 DOUBLE");
            assertFails(ErrorClass.ARG, () -> flat.matrix().row(0, 0), "matrix(columns)");
            assertFails(
                ErrorClass.SIZE, () -> flat.matrix(6).row(0, 0), "24 of its memory's 192 bytes");
          }
        });
  }
}
