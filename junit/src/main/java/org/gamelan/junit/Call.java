package org.gamelan.junit;

import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.support.ReflectionSupport;

/** A test method with the arguments that JUnit found for it, less those that each rank has. */
record Call(Method method, Object instance, List<@Nullable Object> arguments) {
  static boolean isRanksOwn(Class<?> type) {
    return type == Communicator.class || type == Mpi.class;
  }

  boolean takesRank() {
    return Stream.of(method.getParameterTypes()).anyMatch(Call::isRanksOwn);
  }

  /** Throws whatever the method does, checked or not. */
  void invoke(@Nullable Mpi mpi) {
    Object[] values = arguments.toArray();
    Class<?>[] types = method.getParameterTypes();
    for (int i = 0; i < values.length; i++) {
      if (mpi != null && isRanksOwn(types[i])) {
        values[i] = types[i] == Mpi.class ? mpi : mpi.world();
      }
    }
    ReflectionSupport.invokeMethod(method, instance, values);
  }
}
