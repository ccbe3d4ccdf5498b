function fillHeader() {
  byId("command").textContent = byId("command").title = data.command;
  document.title = "Profile of " + data.command;
  const hosts = new Set(data.ranks.map((rank) => rank.host)).size;
  const inCalls = sum(data.ranks.map((rank) => rank.inCalls));
  const words = (word) => sum(data.matrix.cells.filter((_, i) => i % 2 === word));
  const figures = {
    Ranks: count(rankCount),
    Hosts: count(hosts),
    Run: time(data.timeline.length),
    "In blocking calls": percent(inCalls / Math.max(1, inCalls + sum(data.ranks.map((rank) => rank.own)))),
    Calls: count(data.calls),
    Messages: count(words(0)),
    Sent: bytes(words(1)),
  };
  for (const [name, value] of Object.entries(figures)) {
    byId("figures").append(element("div", "", element("dt", "", name), element("dd", "", value)));
  }
  for (const { kind, headline, detail } of data.findings) {
    byId("findings").append(element("li", kind, element("strong", "", headline), element("span", "", detail)));
  }
}

/** A small bar for each rank, on the row's own scale, which shows how even the time is. */
function byRank(nanos, color) {
  const canvas = element("canvas");
  [canvas.width, canvas.height] = [384, 44];
  const pen = canvas.getContext("2d");
  const [least, most] = [Math.min(...nanos), Math.max(...nanos)];
  const step = canvas.width / rankCount;
  const width = step > 5 ? step * 0.84 : Math.max(1, step);
  nanos.forEach((each, rank) => {
    pen.fillStyle = "#f0f2f6";
    pen.fillRect(rank * step, 0, width, canvas.height);
    pen.fillStyle = color;
    pen.fillRect(rank * step, canvas.height, width, (-canvas.height * each) / Math.max(1, most));
  });
  canvas.title = `Most: ${time(most)} at rank ${nanos.indexOf(most)}. Least: ${time(least)} at rank ${nanos.indexOf(least)}.`;
  return canvas;
}

/** A column is its title, its class, and a function from a row and its site to its content. */
function fillTable(id, rows, columns) {
  const head = columns.map(([title, look]) => element("th", look === "number" ? look : "", title));
  const body = rows.map((row) =>
    columns.map(([, look, content]) => {
      const cell = element("td", look, ...[content(row, data.sites[row.site])].flat());
      if (look !== "number") cell.title = cell.textContent;
      return cell;
    }),
  );
  byId(id).append(...[head, ...body].map((cells) => element("tr", "", ...cells)));
  byId(id).closest("section").hidden = rows.length === 0;
}

function fillTables() {
  const colorOf = (row) => GROUPS[groupOfSite[row.site]]?.color ?? OWN.ink;
  const line = ["Line", "code", (_, site) => site.place];
  const times = [
    ["Share of run", "number", (row) => percent(row.nanos / rankCount / data.nanos)],
    ["Time, all ranks", "number", (row) => time(row.nanos)],
    ["By rank", "", (row) => byRank(row.ofRank, colorOf(row))],
  ];
  fillTable("calls", data.costliestCalls, [
    ["Call", "", (row, site) => [swatch(colorOf(row)), site.call]],
    line,
    ["First on", "soft", (_, site) => site.communicator],
    ...times,
    ["Calls", "number", (row) => count(row.calls)],
    ["Mean", "number", (row) => time(row.nanos / row.calls)],
    ["Longest", "number", (row) => time(row.longest)],
    ["Data", "number", (row) => (row.bytes > 0 ? bytes(row.bytes) : "")],
  ]);
  fillTable("lines", data.costliestLines, [
    line,
    ["Method", "code", (_, site) => site.method],
    ["In MPI", "soft", (_, site) => site.call],
    ...times,
    ["Samples", "number", (row) => count(row.calls)],
  ]);
  byId("calls-note").textContent =
    data.linesRead < data.calls
      ? `Every call is timed. The line was read for ${count(data.linesRead)} of them, including all of 4 ms or more; the others have the line of like calls.`
      : "Every call is timed, and has its line.";
}

fillHeader();
fillTables();
