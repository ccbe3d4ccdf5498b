package org.gamelan.startup.pmi;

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
    PmiClient client = LauncherConnection.CLIENT;
    if (client == null) {
      throw Halt.orphaned();
    }
    String name = arguments[0].replace('/', '.');
    try {
      Class<?> program = Class.forName(name, false, ClassLoader.getSystemClassLoader());
      run(program, Arrays.copyOfRange(arguments, 1, arguments.length));
    } catch (InvocationTargetException e) {
      escaped(client, e.getCause());
    } catch (ExceptionInInitializerError e) {
      escaped(client, e);
    } catch (ClassNotFoundException e) {
      client.fail(
          "could not find the class " + name,
          "The class path is "
              + System.getProperty("java.class.path")
              + "\nCheck the name and its package, compile it with mpijavac, or add its folder with"
              + " \"java -cp FOLDER "
              + name
              + "\".");
    } catch (ReflectiveOperationException | LinkageError e) {
      client.fail("could not start the class " + name, e.toString());
    }
  }

  private static void run(Class<?> program, String[] arguments)
      throws ReflectiveOperationException {
    Method main = findMain(program, String[].class);
    if (main == null) {
      main = findMain(program);
    }
    if (main == null) {
      throw new NoSuchMethodException("it needs a method void main() or void main(String[] args)");
    }
    Class.forName(program.getName(), true, program.getClassLoader());
    Object instance = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      var constructor = program.getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    main.setAccessible(true);
    main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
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
  private static void escaped(PmiClient client, @Nullable Throwable exception) {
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
