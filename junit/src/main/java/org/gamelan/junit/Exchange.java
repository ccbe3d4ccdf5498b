package org.gamelan.junit;

import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The private folder through which a test and the processes of its ranks tell each other things.
 */
record Exchange(Path folder) implements AutoCloseable {
  static Exchange create() throws IOException {
    return new Exchange(Files.createTempDirectory("gamelan-test-"));
  }

  /** Leaves the call's paths for the ranks, whose own JUnit would give each another. */
  void putPaths(Call call) throws IOException {
    for (int i = 0; i < call.arguments().size(); i++) {
      Object argument = call.arguments().get(i);
      if (argument instanceof Path || argument instanceof File) {
        Files.writeString(folder.resolve("argument-" + i), argument.toString());
      }
    }
  }

  Call withPaths(Call call) throws IOException {
    var arguments = new ArrayList<@Nullable Object>(call.arguments());
    for (int i = 0; i < arguments.size(); i++) {
      Path file = folder.resolve("argument-" + i);
      if (Files.exists(file)) {
        Path path = Path.of(Files.readString(file));
        arguments.set(i, arguments.get(i) instanceof File ? path.toFile() : path);
      }
    }
    return new Call(call.method(), call.instance(), arguments);
  }

  /** Keeps the failure if it is the job's first. The launcher reports one that cannot be kept. */
  void offer(Failure failure) {
    Path own = folder.resolve("failure-" + failure.rank());
    try {
      try (var out = new ObjectOutputStream(Files.newOutputStream(own))) {
        out.writeObject(failure);
      }
      Files.createLink(folder.resolve("failure"), own);
    } catch (IOException e) {
      // Another rank was first, or the exception holds something that is not serializable.
    }
  }

  Optional<Failure> firstFailure() {
    try (var in = new ObjectInputStream(Files.newInputStream(folder.resolve("failure")))) {
      return Optional.of((Failure) in.readObject());
    } catch (IOException | ClassNotFoundException e) {
      return Optional.empty();
    }
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
  }
}
