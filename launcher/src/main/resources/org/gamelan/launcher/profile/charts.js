function drawByRank(id, series, describe, graphic) {
  chart(id, {
    grid: { left: 64, right: 8, top: 12, bottom: 40 },
    xAxis: axis({ type: "category", name: "rank", nameGap: 24, data: data.ranks.map((_, rank) => rank) }),
    yAxis: axis({ type: "value", splitNumber: 4 }, { formatter: time }),
    tooltip: {
      trigger: "axis",
      confine: true,
      axisPointer: { type: "shadow" },
      formatter: ([{ dataIndex }]) => tip(rankTitle(dataIndex), ...describe(data.ranks[dataIndex])),
    },
    series: series.map((own) => ({ type: "bar", stack: "all", barMaxWidth: 56, barCategoryGap: "20%", ...own })),
    graphic,
  });
}

function drawTimes() {
  const nanos = (group, rank) => (group === OWN ? rank.own : nanosIn(group, rank));
  const groups = [...usedGroups, OWN];
  drawByRank(
    "by-rank",
    groups.map((group) => ({ color: group.color, data: data.ranks.map((rank) => nanos(group, rank)) })),
    (rank) => groups.map((g) => `${g.name}: ${time(nanos(g, rank))} (${percent(nanos(g, rank) / data.nanos)})`),
  );
  const caused = data.ranks.map((rank) => rank.caused);
  drawByRank(
    "caused",
    [{ color: "#c9372c", data: caused }],
    (rank) => [`Others wait for it for ${time(rank.caused)}`],
    sum(caused) === 0 ? emptyNote("No rank waits for another's work.") : [],
  );
}

function drawMatrix() {
  const { group, side, cells } = data.matrix;
  const source = byId("matrix-source").value;
  const inBytes = byId("matrix-unit").value === "bytes";
  const unit = inBytes ? bytes : count;
  const total = (cell, word) =>
    (source === "library" ? 0 : cells[4 * cell + word]) + (source === "program" ? 0 : cells[4 * cell + 2 + word]);
  const points = [];
  for (let cell = 0; cell < side * side; cell++) {
    const [messages, size] = [total(cell, 0), total(cell, 1)];
    if (messages > 0) points.push([cell % side, Math.floor(cell / side), inBytes ? size : messages, messages, size]);
  }
  const most = Math.max(1, ...points.map((point) => point[2]));
  const ranks = Array.from({ length: side }, (_, i) => i * group);
  const name = (i) => (group === 1 ? `rank ${i}` : `ranks ${i * group}-${Math.min(rankCount, (i + 1) * group) - 1}`);
  const node = byId("matrix");
  const size = Math.min(node.clientWidth - 130, node.clientHeight - 52);
  const interval = 2 ** Math.max(0, Math.ceil(Math.log2(side / 16))) - 1;
  const label = ({ value }) => ({ color: value[2] > most / 2 ? "#fff" : "#1c2430" });
  chart("matrix", {
    grid: { show: true, backgroundColor: "#f7f8fa", borderWidth: 0, left: 48, top: 8, width: size, height: size },
    xAxis: axis({ type: "category", name: "to rank", nameGap: 26, data: ranks }, { interval }),
    yAxis: axis({ type: "category", name: "from rank", nameGap: 32, inverse: true, data: ranks }, { interval }),
    visualMap: {
      show: points.length > 0,
      dimension: 2,
      min: 0,
      max: most,
      text: [unit(most), "0"],
      formatter: unit,
      left: size + 56,
      top: "middle",
      itemWidth: 12,
      inRange: { color: ["#d5e3f6", "#5b93d8", "#16396e"] },
    },
    tooltip: {
      confine: true,
      formatter: ({ value: [to, from, , messages, size] }) =>
        tip(`From ${name(from)} to ${name(to)}`, `${bytes(size)} in ${count(messages)} messages`),
    },
    series: {
      type: "heatmap",
      progressive: 0,
      data: points.map((value) => ({ value, label: label({ value }) })),
      label: { show: side <= 6, formatter: ({ value }) => unit(value[2]) },
      itemStyle: { borderColor: "#fff", borderWidth: side <= 32 ? 1 : 0 },
    },
    graphic: points.length === 0 ? emptyNote("No such messages were sent.") : [],
  });
}

function drawSizes() {
  const rows = [
    { name: "Point-to-point", color: "#1fa38c" },
    { name: "Inside collectives and windows", color: "#8593a8" },
    { name: "Buffers of collective calls", color: "#e9963e" },
  ]
    .map((row, i) => ({ ...row, counts: data.sizes[i] }))
    .filter((row) => sum(row.counts) > 0);
  const used = data.sizes[0].map((_, bits) => bits).filter((bits) => rows.some((row) => row.counts[bits] > 0));
  const classes = data.sizes[0].map((_, bits) => bits).slice(used[0] ?? 0, (used.at(-1) ?? 0) + 1);
  const least = (bits) => (bits === 0 ? 0 : 2 ** (bits - 1));
  const range = (bits) => (bits <= 1 ? bytes(bits) : `From ${bytes(least(bits))} to under ${bytes(2 * least(bits))}`);
  chart("sizes", {
    grid: { left: 8, right: 8, top: 52, bottom: 8, containLabel: true },
    legend: { left: 0, top: 4, itemWidth: 10, itemHeight: 10, icon: "roundRect" },
    xAxis: axis({ type: "category", data: classes.map((bits) => bytes(least(bits))) }),
    yAxis: axis({ type: "value", minInterval: 1 }),
    tooltip: {
      trigger: "axis",
      confine: true,
      axisPointer: { type: "shadow" },
      formatter: (bars) => tip(range(classes[bars[0].dataIndex]), ...bars.map((bar) => `${bar.seriesName}: ${count(bar.value)}`)),
    },
    series: rows.map(({ name, color, counts }) => ({
      type: "bar",
      name,
      color,
      barMaxWidth: 40,
      barMinHeight: 2,
      barGap: "5%",
      data: classes.map((bits) => counts[bits] || { value: 0, itemStyle: { opacity: 0 } }),
    })),
    graphic: rows.length === 0 ? emptyNote("No messages were sent.") : [],
  });
}

drawTimes();
drawMatrix();
drawSizes();
byId("matrix-source").addEventListener("change", drawMatrix);
byId("matrix-unit").addEventListener("change", drawMatrix);
addEventListener("resize", drawMatrix);
byId("matrix-note").textContent =
  data.unsentBytes > 0
    ? `Collectives with ${bytes(data.unsentBytes)} in their buffers sent no message, as in shared memory, and are not shown.`
    : "";
