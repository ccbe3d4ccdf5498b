// Names from the program reach the page only as text nodes, and never reach the chart library.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const rankCount = data.ranks.length;

const OWN = { name: "Own code", color: "#dde3ec", ink: "#8593a8" };
const GROUPS = [
  { name: "Collective", color: "#e9963e", kinds: ["COLLECTIVE"] },
  { name: "Receive", color: "#3572c6", kinds: ["RECEIVE", "PROBE", "SEND_RECEIVE"] },
  { name: "Send", color: "#1fa38c", kinds: ["SEND"] },
  { name: "Wait for requests", color: "#8a5cc7", kinds: ["WAIT", "INTERNAL"] },
  { name: "Window", color: "#d6557f", kinds: ["WINDOW"] },
  { name: "File", color: "#7a6a4f", kinds: ["FILE"] },
];
const groupOfSite = data.sites.map((site) => GROUPS.findIndex((g) => g.kinds.includes(site.kind)));

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const nanosIn = (group, rank) => sum(group.kinds.map((kind) => rank.byKind[kind] ?? 0));
const usedGroups = GROUPS.filter((group) => data.ranks.some((rank) => nanosIn(group, rank) > 0));

function scaled(value, step, units) {
  let unit = 0;
  for (; value >= step && unit < units.length - 1; unit++) value /= step;
  return (value < 100 ? Number(value.toPrecision(3)) : count(value)) + " " + units[unit];
}
const count = (number) => Math.round(number).toLocaleString("en-US");
const time = (nanos) => (nanos === 0 ? "0" : scaled(nanos, 1000, ["ns", "µs", "ms", "s"]));
const bytes = (number) => scaled(number, 1024, ["B", "KiB", "MiB", "GiB", "TiB", "PiB"]);
const percent = (share) => (100 * share).toFixed(1) + "%";
const titleOf = (site) => [site.call, site.place].filter(Boolean).join(" at ");
const rankTitle = (rank) => `Rank ${rank} on ${data.ranks[rank].host}`;

/** Children that are strings become text. */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function swatch(color) {
  const node = element("i", "swatch");
  node.style.background = color;
  return node;
}

function tip(title, ...lines) {
  return element("div", "", element("b", "", title), ...lines.map((l) => element("div", "", l)));
}

const AXIS = {
  axisLine: { lineStyle: { color: "#c5ccd6" } },
  axisTick: { show: false },
  splitLine: { lineStyle: { color: "#edf0f4" } },
  nameLocation: "middle",
  nameTextStyle: { color: "#5b6675" },
};
const axis = (own, label) => ({ ...AXIS, ...own, axisLabel: { color: "#5b6675", ...label } });

function chart(id, option) {
  const drawn = echarts.getInstanceByDom(byId(id)) ?? echarts.init(byId(id));
  const textStyle = { fontFamily: getComputedStyle(document.body).fontFamily };
  drawn.setOption({ animation: false, textStyle, ...option }, true);
  return drawn;
}

addEventListener("resize", () => {
  for (const node of document.querySelectorAll("#timeline, .chart")) {
    echarts.getInstanceByDom(node)?.resize();
  }
});

function emptyNote(text) {
  const style = { text, fill: "#5b6675", fontSize: 14 };
  return [{ type: "text", left: "center", top: "middle", z: 9, style }];
}
