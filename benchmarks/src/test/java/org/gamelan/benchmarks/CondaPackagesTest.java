package org.gamelan.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CondaPackagesTest {
  @TempDir private Path folder;

  /** Installs with a micromamba that makes bin/mpiexec, and then runs a line in the prefix. */
  private Path install(String line) throws IOException, InterruptedException {
    String script =
        """
        #!/bin/sh
        until [ "$1" = --prefix ]; do shift; done
        mkdir -p "$2/bin" && cd "$2" && touch bin/mpiexec
        """;
    Path micromamba = Files.writeString(folder.resolve("micromamba"), script + line);
    assertThat(micromamba.toFile().setExecutable(true)).isTrue();
    return CondaPackages.install("mpich", folder.resolve("peers"), micromamba.toString());
  }

  @Test
  void interruptedInstallIsMadeAnewAndWholeOneIsKept() throws Exception {
    assertThatThrownBy(() -> install("touch half; kill -9 $$"))
        .hasMessageContaining("could not install mpich");
    assertThat(install("touch whole").toFile().list()).containsOnly("bin", "whole");
    assertThat(install("touch again").toFile().list()).containsOnly("bin", "whole");
  }
}
