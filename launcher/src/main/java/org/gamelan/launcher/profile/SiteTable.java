package org.gamelan.launcher.profile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gamelan.event.CallKind;
import org.gamelan.profile.RecordLayout;
import org.jspecify.annotations.Nullable;

/** The sites of all ranks, each once. Past the limit of one rank's table, new ones are pooled. */
final class SiteTable {
  private final int ranks;
  private final List<Site> sites = new ArrayList<>();
  private final Map<String, Site> known = new HashMap<>();

  SiteTable(int ranks) {
    this.ranks = ranks;
  }

  /** The site that a record describes by that text. */
  Site find(@Nullable CallKind kind, String text) {
    String key = text.substring(0, text.lastIndexOf('\0') + 1) + kind;
    Site site = known.get(key);
    if (site != null) {
      return site;
    } else if (sites.size() >= RecordLayout.MOST_SITES && !text.equals(RecordLayout.OTHERS)) {
      return find(kind, RecordLayout.OTHERS);
    }
    site = new Site(sites.size(), kind, text.split("\0", -1), ranks);
    known.put(key, site);
    sites.add(site);
    return site;
  }

  List<Site> all() {
    return sites;
  }

  /** The blocking calls, or else the sampled lines, with the most time first. */
  List<Site> costliest(boolean calls) {
    var chosen = new ArrayList<Site>();
    for (Site site : sites) {
      if (site.calls > 0 && (site.kind != null) == calls) {
        chosen.add(site);
      }
    }
    chosen.sort((one, other) -> Long.compare(other.nanos, one.nanos));
    return chosen;
  }
}
