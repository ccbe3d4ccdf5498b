// The chart library gives the axes and the zoom. The bars are one picture, painted a column of
// pixels at a time, so that the cost does not grow with the number of calls in view.
function drawTimeline() {
  const { length, spacing, firstTick } = data.timeline;
  const CALL_BYTES = 20;
  const ABSENT = -2;
  const rowHeight = Math.max(2, Math.min(44, Math.floor(640 / rankCount)));
  const gap = rowHeight >= 20 ? 6 : rowHeight >= 5 ? 1 : 0;
  const grid = { left: 64, right: 24, top: 4, height: rowHeight * rankCount };
  let view = { from: 0, to: length, width: 1 };

  const decode = (text) => new DataView(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer);

  const rows = data.timeline.rows.map((row) => {
    const packed = decode(row.calls);
    const calls = [];
    for (let at = 0; at < packed.byteLength; at += CALL_BYTES) {
      const from = packed.getFloat64(at, true);
      calls.push({
        from,
        to: from + packed.getFloat32(at + 8, true),
        bytes: packed.getFloat32(at + 12, true),
        site: packed.getInt16(at + 16, true),
        peer: packed.getInt16(at + 18, true),
      });
    }
    const ticks = decode(row.ticks);
    const pauses = [];
    for (let i = 0; 2 * i < ticks.byteLength; i++) {
      const site = ticks.getInt16(2 * i, true);
      const middle = firstTick + i * spacing;
      const from = Math.max(middle - spacing / 2, row.sampled[0]);
      const to = Math.min(middle + spacing / 2, row.sampled[1]);
      if (site >= 0 && from < to) calls.push({ from, to, site, isSample: true });
      if (site === ABSENT) pauses.push([middle - spacing / 2, middle + spacing / 2]);
    }
    return { ...row, calls, pauses };
  });

  /** For each group of calls, the share of each column's time that the row spends in it. */
  function shares(row, columns) {
    const scale = columns / (view.to - view.from);
    const result = GROUPS.map(() => new Float32Array(columns));
    for (const call of row.calls) {
      const left = Math.max(0, (call.from - view.from) * scale);
      const right = Math.min(columns, (call.to - view.from) * scale);
      const group = result[groupOfSite[call.site]];
      for (let x = Math.floor(left); x < right; x++) {
        group[x] += Math.min(right, x + 1) - Math.max(left, x);
      }
    }
    return result;
  }

  function paint(width) {
    const canvas = element("canvas");
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(grid.height * devicePixelRatio);
    const pen = canvas.getContext("2d");
    const columns = Math.ceil(width / 2);
    const step = canvas.width / columns;
    const xOf = (t) => ((t - view.from) / (view.to - view.from)) * canvas.width;
    const inView = (t) => Math.max(0, Math.min(canvas.width, Math.round(xOf(t))));
    rows.forEach((row, rank) => {
      const top = Math.round(rank * rowHeight * devicePixelRatio);
      const height = Math.round((rowHeight - gap) * devicePixelRatio);
      const box = (from, to) => [inView(from), top, inView(to) - inView(from), height];
      pen.fillStyle = OWN.color;
      pen.fillRect(...box(row.began, row.ended));
      row.pauses.forEach((pause) => pen.clearRect(...box(...pause)));
      const filled = new Float32Array(columns);
      shares(row, columns).forEach((group, g) => {
        pen.fillStyle = GROUPS[g].color;
        for (let x = 0; x < columns; x++) {
          const share = Math.min(group[x], 1 - filled[x]);
          if (share > 0) {
            filled[x] += share;
            const left = Math.round(x * step);
            const wide = Math.round((x + 1) * step) - left;
            pen.fillRect(left, top + height * (1 - filled[x]), wide, height * share);
          }
        }
      });
    });
    return canvas;
  }

  function renderItem({ coordSys: { x, y, width } }, api) {
    const [zero, end] = [api.coord([0, 0])[0], api.coord([length, 0])[0]];
    const timeAt = (pixel) => ((pixel - zero) / (end - zero)) * length;
    view = { from: timeAt(x), to: timeAt(x + width), width };
    const style = { image: paint(width), x, y: y + gap / 2, width, height: grid.height };
    return { type: "image", silent: true, style };
  }

  /** One unit for the whole axis, and as many digits as the zoom needs. */
  function label(nanos) {
    const [unit, name] = length >= 1e9 ? [1e9, "s"] : [1e6, "ms"];
    return Number((nanos / unit).toFixed(9)) + " " + name;
  }

  function describe(rank, moment) {
    const reach = (2 * (view.to - view.from)) / view.width;
    const overlap = (call) => Math.min(call.to, moment + reach) - Math.max(call.from, moment - reach);
    const call = rows[rank].calls.reduce((best, c) => (overlap(c) > (best ? overlap(best) : 0) ? c : best), null);
    const where = `${rankTitle(rank)}, at ${time(Math.max(0, moment))}`;
    if (!call) return tip("No blocking call", where);
    const title = titleOf(data.sites[call.site]);
    if (call.isSample) return tip(title, where, `Sampled every ${time(spacing)}`);
    const facts = [time(call.to - call.from)];
    if (call.bytes > 0) facts.push(bytes(call.bytes));
    if (call.peer >= 0) facts.push(`with rank ${call.peer}`);
    return tip(title, where, facts.join(", "));
  }

  const node = byId("timeline");
  node.style.height = grid.height + 72 + "px";
  const zoom = { filterMode: "none", minValueSpan: Math.min(length, 200) };
  const labelEvery = 2 ** Math.max(0, Math.ceil(Math.log2(16 / rowHeight)));
  const drawn = chart("timeline", {
    grid,
    xAxis: axis({ type: "value", min: 0, max: Math.max(1, length), splitNumber: 8 }, { formatter: label, showMaxLabel: false, showMinLabel: false }),
    yAxis: axis(
      { type: "category", inverse: true, data: rows.map((_, rank) => "rank " + rank), axisLine: { show: false } },
      { interval: labelEvery - 1 },
    ),
    dataZoom: [
      { type: "inside", zoomOnMouseWheel: "ctrl", ...zoom },
      { type: "slider", height: 20, bottom: 12, showDataShadow: false, showDetail: false, ...zoom },
    ],
    series: length > 0 ? [{ type: "custom", renderItem, data: [[0, 0]], clip: true }] : [],
  });

  // The library would keep every turn of the wheel to itself, and the page could not scroll.
  node.addEventListener("wheel", (e) => e.ctrlKey || e.stopPropagation(), true);
  node.addEventListener("mousewheel", (e) => e.ctrlKey || e.stopPropagation(), true);
  node.addEventListener("dblclick", () => drawn.dispatchAction({ type: "dataZoom", start: 0, end: 100 }));
  node.addEventListener("mouseleave", () => (byId("tip").hidden = true));
  node.addEventListener("mousemove", (e) => {
    const box = node.getBoundingClientRect();
    const across = (e.clientX - box.left - grid.left) / view.width;
    const rank = Math.floor((e.clientY - box.top - grid.top) / rowHeight);
    const shown = byId("tip");
    shown.hidden = across < 0 || across > 1 || !rows[rank];
    if (!shown.hidden) {
      shown.replaceChildren(describe(rank, view.from + across * (view.to - view.from)));
      shown.style.left = Math.min(e.clientX + 14, innerWidth - shown.offsetWidth - 24) + "px";
      shown.style.top = e.clientY + 14 + "px";
    }
  });

  byId("legend").append(...[OWN, ...usedGroups].map((g) => element("span", "", swatch(g.color), g.name)));
  const sampled = rows.filter((row) => row.sampled[1] > row.sampled[0]);
  const notes = [];
  if (sampled.length > 0) {
    const from = Math.min(...sampled.map((row) => row.sampled[0]));
    const to = Math.max(...sampled.map((row) => row.sampled[1]));
    notes.push(`From ${time(from)} to ${time(to)}, busy ranks are shown by a sample every ${time(spacing)}.`);
  }
  if (data.clockError > 0) notes.push(`The hosts' clocks were matched to within ${time(data.clockError)} at the start.`);
  byId("timeline-note").textContent = notes.join(" ");
}
drawTimeline();
