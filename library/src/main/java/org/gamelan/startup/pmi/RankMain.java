package org.gamelan.startup.pmi;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The main class of every JVM that mpiexec starts. It connects to the launcher before the program
 * runs, so that a rank that fails or is orphaned before it starts MPI is handled like any other.
 */
public final class RankMain {
  private RankMain() {}

  /** Runs the class named by the first argument, as {@code java} would, on the other arguments. */
  public static void main(String[] arguments) {
    Membership client = LauncherConnection.membership();
    if (client == null) {
      throw Halt.orphaned();
    }
    String name = arguments[0].replace('/', '.');
    try {
      Class<?> program = Class.forName(name, false, ClassLoader.getSystemClassLoader());
      System.setProperty("sun.java.command", String.join(" ", arguments));
      start(program, Arrays.copyOfRange(arguments, 1, arguments.length), client);
    } catch (ClassNotFoundException e) {
      client.fail(
          "could not find the class " + name,
          "The class path is "
              + System.getProperty("java.class.path")
              + "\nCheck the name and its package, compile it, or add its folder with"
              + " \"java -cp FOLDER "
              + name
              + "\".");
    } catch (ReflectiveOperationException | IOException | LinkageError e) {
      client.fail("could not start the class " + name, e.toString());
    }
  }

  private static void start(Class<?> program, String[] arguments, Membership client)
      throws ReflectiveOperationException, IOException {
    Method main = mainOf(program);
    Constructor<?> constructor =
        Modifier.isStatic(main.getModifiers()) ? null : program.getDeclaredConstructor();
    Thread.currentThread().setName("starter");
    ProgramThread.hidden(
            () -> bind(program, constructor, main, arguments),
            (_, e) -> escaped(client, e instanceof InvocationTargetException ? e.getCause() : e))
        .start();
  }

  private static Method mainOf(Class<?> program) throws NoSuchMethodException {
    Method main = findMain(program, String[].class);
    if (main == null) {
      main = findMain(program);
    }
    if (main == null) {
      throw new NoSuchMethodException("it needs a method void main() or void main(String[] args)");
    }
    return main;
  }

  /** Runs the program's initializers, so it belongs on the program's thread. */
  private static MethodHandle bind(
      Class<?> program, @Nullable Constructor<?> constructor, Method main, String[] arguments)
      throws ReflectiveOperationException {
    Class.forName(program.getName(), true, program.getClassLoader());
    main.setAccessible(true);
    MethodHandle call = MethodHandles.lookup().unreflect(main);
    if (constructor != null) {
      constructor.setAccessible(true);
      call = call.bindTo(constructor.newInstance());
    }
    return main.getParameterCount() == 0 ? call : call.bindTo(arguments);
  }

  private static @Nullable Method findMain(Class<?> program, Class<?>... parameters) {
    Method main = mainAmong(program.getMethods(), parameters);
    for (Class<?> type = program; main == null && type != null; type = type.getSuperclass()) {
      main = mainAmong(type.getDeclaredMethods(), parameters);
    }
    return main;
  }

  private static @Nullable Method mainAmong(Method[] methods, Class<?>[] parameters) {
    for (Method method : methods) {
      if (method.getName().equals("main")
          && method.getReturnType() == void.class
          && !Modifier.isPrivate(method.getModifiers())
          && Arrays.equals(method.getParameterTypes(), parameters)) {
        return method;
      }
    }
    return null;
  }

  /** Guards anew, since the program may have replaced the thread's handler with its own. */
  private static void escaped(Membership client, @Nullable Throwable exception) {
    if (exception != null) {
      hideOwnFrames(exception, Collections.newSetFromMap(new IdentityHashMap<>()));
      Thread main = Thread.currentThread();
      new MainThreadGuard(client, main).uncaughtException(main, exception);
    }
  }

  private static void hideOwnFrames(@Nullable Throwable exception, Set<Throwable> seen) {
    if (exception == null || !seen.add(exception)) {
      return;
    }
    StackTraceElement[] frames = exception.getStackTrace();
    int kept = frames.length;
    if (kept > 0 && isOwn(frames[kept - 1])) {
      while (kept > 0
          && (isOwn(frames[kept - 1]) || "java.base".equals(frames[kept - 1].getModuleName()))) {
        kept--;
      }
      exception.setStackTrace(Arrays.copyOf(frames, kept));
    }
    hideOwnFrames(exception.getCause(), seen);
    for (Throwable suppressed : exception.getSuppressed()) {
      hideOwnFrames(suppressed, seen);
    }
  }

  private static boolean isOwn(StackTraceElement frame) {
    return frame.getClassName().equals(RankMain.class.getName());
  }
}
