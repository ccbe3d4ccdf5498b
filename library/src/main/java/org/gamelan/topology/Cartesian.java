package org.gamelan.topology;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import org.gamelan.communicator.Communicator;
import org.gamelan.info.Info;
import org.gamelan.members.Blueprint;
import org.gamelan.members.Members;
import org.gamelan.messaging.Context;

/**
 * A communicator whose ranks form a {@link Grid}. A rank's neighbours go by dimension, minus and
 * then plus; past an edge the neighbour is {@code PROC_NULL}, and its block of a buffer is left
 * alone.
 *
 * {@snippet :
 * try (var ring = Cartesian.create(world, Grid.of(world.size()).periodic())) {
 *   var right = ring.shift(0, 1);
 *   ring.sendReceiveReplace(token, right.destination(), 0, right.source(), 0);
 * }
 * }
 */
public final class Cartesian extends Topology {
  /** The ranks that data comes from and goes to when it moves along a dimension. */
  public record Shift(int source, int destination) {}

  private static final String CREATE = "Cartesian.create";

  private final Grid grid;

  private Cartesian(Communicator parent, Blueprint blueprint, Grid grid) {
    super(parent, blueprint, Adjacency.of(grid, blueprint.rank()));
    this.grid = grid;
  }

  /** Lays all the ranks out on a grid of their number. Collective ({@code MPI_Cart_create}). */
  public static Cartesian create(Communicator parent, Grid grid) {
    return create(parent, grid, true).orElseThrow();
  }

  /**
   * Like {@link #create}, but ranks beyond the grid's size get nothing ({@code MPI_Cart_create}).
   */
  public static Optional<Cartesian> createOnFirst(Communicator parent, Grid grid) {
    return create(parent, grid, false);
  }

  private static Optional<Cartesian> create(Communicator parent, Grid grid, boolean everyRank) {
    return parent
        .members()
        .call(CREATE, all -> onFirstRanks(all, Shape.of(grid), everyRank))
        .map(blueprint -> new Cartesian(parent, blueprint, grid));
  }

  /** The rank that the caller would have on a grid ({@code MPI_Cart_map}). */
  public static OptionalInt map(Communicator parent, Grid grid) {
    return parent.members().call("Cartesian.map", Shape.of(grid)::place);
  }

  /**
   * The sizes, and which dimensions are periodic ({@code MPI_Cart_get}, {@code MPI_Cartdim_get}).
   */
  public Grid grid() {
    return grid;
  }

  /** This rank's coordinates ({@code MPI_Cart_get}). */
  public int[] coordinates() {
    return coordinatesOf(rank());
  }

  /** A rank's coordinates ({@code MPI_Cart_coords}). */
  public int[] coordinatesOf(int rank) {
    return members().call("coordinatesOf", _ -> grid.coordinatesOf(rank));
  }

  /** The rank at these coordinates, which wrap in periodic dimensions ({@code MPI_Cart_rank}). */
  public int rankAt(int... coordinates) {
    return members().call("rankAt", _ -> grid.rankAt(coordinates));
  }

  /**
   * The ranks that many steps behind and ahead; {@code PROC_NULL} past an edge ({@code
   * MPI_Cart_shift}).
   */
  public Shift shift(int dimension, int steps) {
    return members()
        .call(
            "shift",
            _ ->
                new Shift(
                    grid.step(rank(), dimension, -(long) steps),
                    grid.step(rank(), dimension, steps)));
  }

  /**
   * The slice through this rank that keeps the dimensions that are true: {@code subgrid(false,
   * true)} is its row. Collective ({@code MPI_Cart_sub}).
   */
  public Cartesian subgrid(boolean... kept) {
    return members().call("subgrid", all -> subgrid(all, kept));
  }

  private Cartesian subgrid(Members all, boolean[] kept) {
    int[] ranks = grid.slice(rank(), kept);
    long id = Context.deriveId(all.nextId(), ranks[0]);
    if (!all.allSame(Arrays.hashCode(kept))) {
      throw TopologyErrors.shapesDiffer("the choice of dimensions " + Arrays.toString(kept));
    }
    return new Cartesian(this, Blueprint.of(id, group().include(ranks)), grid.keeping(kept));
  }

  @Override
  public Cartesian duplicate() {
    return duplicate(Info.NONE);
  }

  @Override
  public Cartesian duplicate(Info hints) {
    return (Cartesian) super.duplicate(hints);
  }

  @Override
  @SuppressWarnings("exports")
  protected Communicator alike(Blueprint blueprint) {
    return new Cartesian(this, blueprint, grid);
  }
}
