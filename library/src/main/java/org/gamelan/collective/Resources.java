package org.gamelan.collective;

import org.gamelan.collective.call.ScratchPool;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.settings.Setting;

/** What the collectives of all of one rank's communicators share. */
final class Resources {
  final ScratchPool scratch = new ScratchPool();
  final Selection selection = new Selection(Setting.COLLECTIVES.value());

  static Resources of(LocalRank local) {
    return local.shared(Resources.class, Resources::new);
  }
}
