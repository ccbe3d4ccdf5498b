package org.gamelan.launcher.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobOutputTest {
  @Test
  void streamWhoseFileCannotBeOpenedIsClosed(@TempDir Path folder) throws Exception {
    Files.createDirectory(folder.resolve("rank-0.stdout"));
    var failures = new ArrayList<IOException>();
    var output = new JobOutput(false, Optional.of(RankFiles.in(folder)), failures::add);
    var stdout = InputStream.nullInputStream();
    output.carry(0, stdout, InputStream.nullInputStream());
    output.drain();
    assertThat(failures).hasSize(1);
    assertThatIOException().isThrownBy(stdout::read).withMessageContaining("closed");
  }
}
