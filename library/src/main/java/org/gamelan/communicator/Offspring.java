package org.gamelan.communicator;

import org.gamelan.creation.CreationErrors;
import org.gamelan.creation.Splits;
import org.gamelan.info.Info;
import org.gamelan.members.Blueprint;
import org.gamelan.request.ValueRequest;

/** Builds the communicator that a blueprint describes, with what it inherits. */
final class Offspring {
  private static final String DUPLICATE = "duplicate";

  /** The id needs no message. The ranks compare this only to notice one that is in another call. */
  private static final long DUPLICATING = 0x6475706c_69636174L;

  private Offspring() {}

  static Communicator of(Communicator parent, Blueprint blueprint) {
    return blueprint.remote() == null
        ? new Communicator(parent, blueprint)
        : new Intercommunicator(parent, blueprint);
  }

  static Communicator duplicate(Communicator parent, Info hints) {
    return parent
        .members()
        .call(
            DUPLICATE,
            all -> checked(all.allSame(DUPLICATING), copy(parent, all.nextDuplicate(), hints)));
  }

  /** Unlike a duplicate, this calls none of the user's attribute functions. */
  static Communicator companion(Communicator parent) {
    Blueprint same = parent.members().call("split", all -> Splits.splitAll(all, 0, 0));
    return of(parent, same.serving(parent.endpoint().context()));
  }

  static ValueRequest<Communicator> startDuplicate(Communicator parent, Info hints) {
    return parent
        .members()
        .call(
            DUPLICATE,
            all -> {
              Communicator copy = copy(parent, all.nextDuplicate(), hints);
              return all.startAllSame(DUPLICATING, same -> checked(same, copy));
            });
  }

  static ValueRequest<Communicator> startShrink(Communicator parent) {
    return parent
        .members()
        .call("shrink", _ -> parent.survivors().shrink("shrink", left -> of(parent, left)));
  }

  private static Communicator checked(boolean allDuplicate, Communicator copy) {
    if (!allDuplicate) {
      throw CreationErrors.notAllDuplicate();
    }
    return copy;
  }

  private static Communicator copy(Communicator parent, Blueprint blueprint, Info hints) {
    Communicator copy = parent.alike(blueprint);
    copy.setHints(hints);
    parent.attributes().copyTo(copy.attributes());
    return copy;
  }
}
