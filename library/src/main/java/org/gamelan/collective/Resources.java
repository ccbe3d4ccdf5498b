package org.gamelan.collective;

import org.gamelan.collective.board.BoardPool;
import org.gamelan.collective.call.ScratchPool;
import org.gamelan.collective.call.ShortText;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.settings.Setting;

/** What the collectives of all of one rank's communicators share. */
final class Resources {
  final ScratchPool scratch = new ScratchPool();
  final Selection selection = new Selection(Setting.COLLECTIVES.value());

  final BoardPool boards;
  final ShortText shortText;

  private Resources(LocalRank local) {
    shortText = ShortText.of(local);
    boards = new BoardPool(local.engine().heap());
  }

  static Resources of(LocalRank local) {
    return local.shared(Resources.class, () -> new Resources(local));
  }
}
