/** MPI 5.0 in pure Java. */
@SuppressWarnings("module") // The dialects are built later.
module org.gamelan {
  requires java.management;
  requires jdk.net;
  requires static transitive org.jspecify;

  exports org.gamelan.attribute;
  exports org.gamelan.communicator;
  exports org.gamelan.datatype;
  exports org.gamelan.error;
  exports org.gamelan.event;
  exports org.gamelan.file;
  exports org.gamelan.group;
  exports org.gamelan.info;
  exports org.gamelan.pack;
  exports org.gamelan.partition;
  exports org.gamelan.reduction;
  exports org.gamelan.request;
  exports org.gamelan.settings;
  exports org.gamelan.tool;
  exports org.gamelan.topology;
  exports org.gamelan.window;
  exports org.gamelan;
  exports org.gamelan.dialect to
      mpi,
      mpj;
}
