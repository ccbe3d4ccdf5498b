package org.gamelan.window.core;

import java.util.ArrayList;
import java.util.List;
import org.gamelan.group.Group;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Ranks;
import org.gamelan.messaging.Receive;
import org.gamelan.messaging.Send;
import org.gamelan.window.active.Tags;
import org.jspecify.annotations.Nullable;

/**
 * General active-target epochs: each post and each complete is an empty message to each partner.
 */
public final class Handshakes {
  private final Context context;
  private final Engine engine;
  private final Epochs epochs;
  private final Group group;

  /** The targets of the open access epoch. */
  private volatile @Nullable List<Target> started;

  /** The completes that the open exposure epoch waits for. */
  private volatile @Nullable List<Receive> posted;

  Handshakes(Context context, Epochs epochs, Group group) {
    this.context = context;
    this.engine = context.engine();
    this.epochs = epochs;
    this.group = group;
  }

  public void post(Group origins) {
    List<Target> partners = members(origins);
    if (posted != null) {
      throw EpochErrors.stillOpen(EpochErrors.OPEN_POST);
    }
    signal(partners, Tags.POSTED);
    posted = listen(partners, Tags.COMPLETED);
  }

  /** Returns when every target has posted. */
  public void start(Group targets) {
    List<Target> partners = members(targets);
    if (epochs.isExplicit()) {
      throw EpochErrors.stillOpen("a lock or a start that has not ended");
    }
    listen(partners, Tags.POSTED).forEach(engine::await);
    started = partners;
    epochs.count(partners, 1);
  }

  public void complete() {
    epochs.checkUsable();
    List<Target> partners = started;
    if (partners == null) {
      throw EpochErrors.notOpened("start");
    }
    started = null;
    epochs.count(partners, -1);
    try {
      Target.flush(partners, true);
    } finally {
      signal(partners, Tags.COMPLETED);
    }
  }

  public void await() {
    completes().forEach(engine::await);
    posted = null;
  }

  /** Ends the exposure epoch if that needs no waiting. */
  public boolean test() {
    List<Receive> completes = completes();
    engine.progress();
    boolean ended = completes.stream().allMatch(Receive::isDone);
    if (ended) {
      posted = null;
    }
    return ended;
  }

  boolean isStarted() {
    return started != null;
  }

  boolean isPosted() {
    return posted != null;
  }

  private List<Receive> completes() {
    epochs.checkUsable();
    List<Receive> completes = posted;
    if (completes == null) {
      throw EpochErrors.notOpened("post");
    }
    return completes;
  }

  private List<Target> members(Group partners) {
    epochs.checkUsable();
    var members = new ArrayList<Target>(partners.size());
    for (long process : partners.processes()) {
      int rank = group.rankOf(process);
      if (rank == Ranks.UNDEFINED) {
        throw EpochErrors.stranger(members.size());
      }
      members.add(epochs.all.get(rank));
    }
    return members;
  }

  private void signal(List<Target> partners, int tag) {
    for (Target partner : partners) {
      var send = new Send();
      send.cursor.openNative(0, 0);
      engine.start(send.to(context, partner.bounds.rank(), tag));
    }
  }

  private List<Receive> listen(List<Target> partners, int tag) {
    var receives = new ArrayList<Receive>(partners.size());
    for (Target partner : partners) {
      var receive = new Receive();
      receive.cursor.openNative(0, 0);
      engine.start(receive.from(context, partner.bounds.rank(), tag));
      receives.add(receive);
    }
    return receives;
  }
}
