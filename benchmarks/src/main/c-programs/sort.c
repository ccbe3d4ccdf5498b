/* The twin of SampleSort.java. */
#include "program.h"

enum { FEW_KEYS = 44 };

static void swap(int64_t *a, int64_t *b) {
  int64_t was = *a;
  *a = *b;
  *b = was;
}

static void insertion_sort(int64_t *keys, int count, int stride) {
  for (int i = 1; i < count; i++) {
    int64_t key = keys[i * stride];
    int j = i;
    for (; j > 0 && keys[(j - 1) * stride] > key; j--) keys[j * stride] = keys[(j - 1) * stride];
    keys[j * stride] = key;
  }
}

/* Quicksort with two pivots out of five samples, which is the method of Java's Arrays.sort. */
static void sort(int64_t *keys, int count) {
  if (count < FEW_KEYS) {
    insertion_sort(keys, count, 1);
    return;
  }
  int sixth = count / 6, last = count - 1;
  insertion_sort(keys + sixth, 5, sixth);
  swap(keys, keys + 2 * sixth);
  swap(keys + last, keys + 4 * sixth);
  int64_t low = keys[0], high = keys[last];
  int below = 1, above = last - 1;
  for (int i = 1; i <= above; i++) {
    if (keys[i] > high) {
      while (above > i && keys[above] > high) above--;
      swap(keys + i, keys + above--);
    }
    if (keys[i] < low) swap(keys + i, keys + below++);
  }
  swap(keys, keys + --below);
  swap(keys + last, keys + ++above);
  sort(keys, below);
  sort(keys + below + 1, above - below - 1);
  sort(keys + above + 1, last - above);
}

static int count_below(const int64_t *sorted, int count, int64_t key) {
  int from = 0;
  while (from < count) {
    int middle = (from + count) / 2;
    if (sorted[middle] < key) from = middle + 1;
    else count = middle;
  }
  return from;
}

static int64_t *merge(const int64_t *a, int in_a, const int64_t *b, int in_b) {
  int64_t *merged = malloc((size_t)(in_a + in_b) * sizeof *merged);
  for (int k = 0, i = 0, j = 0; k < in_a + in_b; k++)
    merged[k] = j == in_b || (i < in_a && a[i] <= b[j]) ? a[i++] : b[j++];
  return merged;
}

/* Returns a hash of the keys that this rank ends with. */
static uint64_t sort_all(int64_t *keys, int count) {
  sort(keys, count);
  int64_t own[ranks], samples[ranks * ranks];
  for (int i = 0; i < ranks; i++) own[i] = keys[count / ranks * i];
  TIMED(MPI_Allgather(own, ranks, MPI_INT64_T, samples, ranks, MPI_INT64_T, MPI_COMM_WORLD));
  sort(samples, ranks * ranks);

  int out[ranks], out_at[ranks], in[ranks], in_at[ranks], total = 0;
  for (int i = 0, from = 0; i < ranks; from += out[i++]) {
    out_at[i] = from;
    out[i] = (i == ranks - 1 ? count : count_below(keys, count, samples[(i + 1) * ranks])) - from;
  }
  TIMED(MPI_Alltoall(out, 1, MPI_INT, in, 1, MPI_INT, MPI_COMM_WORLD));
  for (int i = 0; i < ranks; total += in[i++]) in_at[i] = total;
  int64_t *runs = malloc(total * sizeof *runs), *merged = runs;
  TIMED(MPI_Alltoallv(keys, out, out_at, MPI_INT64_T, runs, in, in_at, MPI_INT64_T, MPI_COMM_WORLD));
  for (int i = 1; i < ranks; i++) {
    int64_t *longer = merge(merged, in_at[i], runs + in_at[i], in[i]);
    if (merged != runs) free(merged);
    merged = longer;
  }
  uint64_t hash = 0;
  for (int i = 0; i < total; i++) hash = 31 * hash + merged[i];
  if (merged != runs) free(merged);
  free(runs);
  return hash;
}

double sample_sort(int keys_per_rank, int rounds) {
  int64_t *keys = malloc(keys_per_rank * sizeof *keys);
  uint64_t hash = 0;
  for (uint64_t round = 0; round < (uint64_t)rounds; round++) {
    uint64_t first = (round * ranks + rank) * keys_per_rank;
    for (int i = 0; i < keys_per_rank; i++) {
      uint64_t bits = (first + i + 1) * 0x9E3779B97F4A7C15;
      bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
      keys[i] = bits ^ bits >> 32;
    }
    hash += sort_all(keys, keys_per_rank);
  }
  free(keys);
  return hash >> 44;
}
