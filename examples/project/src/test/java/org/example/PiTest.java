package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import module org.gamelan;

import org.gamelan.junit.MpiTest;

class PiTest {
  @MpiTest(ranks = {1, 2, 5})
  void everyRankGetsPi(Communicator world) {
    assertEquals(Math.PI, Pi.integrate(world, 1000), 1e-6);
  }
}
