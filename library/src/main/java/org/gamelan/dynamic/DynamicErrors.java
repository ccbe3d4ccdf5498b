package org.gamelan.dynamic;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.settings.Setting;
import org.jspecify.annotations.Nullable;

/** What can go wrong with ports, names and spawning. No text holds a port's secret. */
public final class DynamicErrors {
  private DynamicErrors() {}

  static MpiException notAPort(String name) {
    return error(
        ErrorClass.PORT,
        "\"%.30s\" is not the name of a port. Give the whole text that opening the port returned.",
        name);
  }

  static MpiException portNotOpenHere() {
    return error(
        ErrorClass.PORT,
        "the port is not open at this rank. Only the rank that opened a port can accept on it or close it.");
  }

  static MpiException noAnswer(IOException cause) {
    return error(
        ErrorClass.PORT, "the connection through the port failed: %s.", cause.getMessage());
  }

  static MpiException badSocket(IOException cause) {
    return error(
        ErrorClass.OTHER,
        "the socket failed: %s. It must be connected and hold no unread data, and both ends must call join.",
        cause instanceof EOFException ? "the other end has closed it" : cause.getMessage());
  }

  static MpiException notAlone(int size) {
    return error(
        ErrorClass.COMM,
        "join links two single ranks, but the communicator has %d. Give it mpi.self().",
        size);
  }

  static MpiException badTimeout(String value) {
    return error(
        ErrorClass.INFO_VALUE, "the hint timeout is \"%.40s\". Give a number of seconds.", value);
  }

  static MpiException timedOut(ErrorClass errorClass, String what, double seconds) {
    return error(
        errorClass, "%s within %s seconds. The hint \"timeout\" sets that time.", what, seconds);
  }

  static MpiException interrupted() {
    return error(ErrorClass.PENDING, "the thread was interrupted while it waited for another job.");
  }

  static MpiException badName(ErrorClass errorClass, String what, int longest) {
    return error(errorClass, "a %s's name must have 1 to %d characters.", what, longest);
  }

  static MpiException publishedTwice(String service) {
    return error(
        ErrorClass.SERVICE, "this job has published \"%s\" already. Unpublish it first.", service);
  }

  static MpiException notPublishedHere(String service) {
    return error(ErrorClass.SERVICE, "this job has not published \"%s\" with that port.", service);
  }

  static MpiException unknownService(String service, Path folder) {
    return error(
        ErrorClass.NAME,
        "no running job has published \"%s\" in %s. Start the server first, or wait for it with the hint \"timeout\". On several hosts, %s must name a folder that they share.",
        service,
        folder,
        Setting.NAMES_FOLDER.variable());
  }

  static MpiException badFolder(Path folder, String why) {
    return error(
        ErrorClass.OTHER,
        "published names cannot be kept in %s: %s. Name a folder of your own in %s.",
        folder,
        why,
        Setting.NAMES_FOLDER.variable());
  }

  static MpiException badRequest(String why) {
    return error(ErrorClass.ARG, "%s", why);
  }

  static MpiException badHint(String key, String value, String form) {
    return error(ErrorClass.INFO_VALUE, "the hint %s is \"%.40s\". Give %s.", key, value, form);
  }

  /** The reason is one or more whole sentences. */
  public static MpiException cannotSpawn(String reason) {
    return error(ErrorClass.SPAWN, "%s", reason);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static MpiException error(
      ErrorClass errorClass, String format, @Nullable Object... values) {
    return new MpiException(errorClass, format.formatted(values));
  }
}
