// Draws a graph that the server has laid out.

import { svg } from "../lib/dom.js";
import { compact, count, nodeName } from "../lib/format.js";
import { paths } from "./icons.js";

/** @import { Drawing, DrawnEdge, DrawnNode, Point } from "../lib/types.js" */

const frameHeader = 34;
const maxLabel = 28;

/**
 * @param {Drawing} drawing
 * @param {(path: string) => void} toggle opens or closes a subgraph
 * @returns {SVGGElement}
 */
export function diagram(drawing, toggle) {
  const most = Math.max(1, ...drawing.edges.map((edge) => edge.taken));
  return svg("g", {}, drawing.edges.map((e) => edge(e, most)), drawing.nodes.map((n) => node(n, toggle)));
}

/**
 * @param {DrawnNode} n
 * @param {(path: string) => void} toggle
 */
function node(n, toggle) {
  const { width, height, inner } = n;
  const group = svg("g", { class: `node ${n.kind}${inner ? " open" : ""}`, "data-path": n.path, transform: `translate(${n.x - width / 2} ${n.y - height / 2})` });
  if (n.kind === "start" || n.kind === "end") {
    group.append(svg("rect", { class: "box", width, height, rx: height / 2 }), svg("text", { x: width / 2, y: height / 2 }, n.kind));
    return group;
  }
  const middle = (inner ? frameHeader : height) / 2;
  const letters = [...n.name];
  const symbol = inner ? paths.minus : paths[/** @type {"node"} */ (n.kind)];
  const face = svg("g", { class: "face" },
    svg("title", {}, `${n.path} (${n.kind})`),
    n.kind === "worker" && svg("rect", { class: "box behind", x: 4, y: 4, width, height, rx: 9 }),
    svg("rect", { class: "box", width, height, rx: inner ? 12 : 9 }),
    svg("path", { class: "symbol", d: symbol, transform: `translate(12 ${middle - 8})` }),
    svg("text", { x: 36, y: middle }, letters.length > maxLabel ? `${letters.slice(0, maxLabel - 1).join("")}…` : n.name),
  );
  group.append(face);
  if (n.kind === "subgraph") {
    for (const [name, value] of Object.entries({ role: "button", tabindex: 0, "aria-expanded": Boolean(inner), "aria-label": `Subgraph ${n.path}` })) {
      face.setAttribute(name, String(value));
    }
    face.addEventListener("click", () => toggle(n.path));
    face.addEventListener("keydown", (event) => (event.key === "Enter" || event.key === " ") && toggle(n.path));
  }
  if (inner) group.append(svg("g", { transform: `translate(${(width - inner.width) / 2} ${frameHeader})` }, diagram(inner, toggle)));
  return group;
}

/**
 * @param {DrawnEdge} e
 * @param {number} most the count of the busiest edge
 */
function edge(e, most) {
  const loops = e.from === e.to;
  const [[fromX, fromY], [x, y]] = e.points.slice(-2);
  const angle = loops ? Math.atan2(y - fromY, x - fromX) : (Math.sign(y - fromY) * Math.PI) / 2;
  /** @type {Point[]} */
  const points = [...e.points.slice(0, -1), [x - 7 * Math.cos(angle), y - 7 * Math.sin(angle)]];
  const middle = points[points.length >> 1];
  const label = compact(e.taken);
  const width = 12 + 6.5 * label.length;
  return svg("g", { class: `edge ${e.kind}${e.taken ? " taken" : ""}` },
    svg("title", {}, `${nodeName(e.from)} → ${nodeName(e.to)} (${e.kind}), taken ${count(e.taken, "time")}`),
    svg("path", { class: "line", d: loops ? loop(points) : curve(points), "stroke-width": 1.2 + (1.2 * e.taken) / most }),
    svg("path", { class: "head", d: "M-1 0-7-3.5V3.5Z", transform: `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})` }),
    e.taken > 0 && svg("g", { transform: `translate(${middle.join(" ")})` }, svg("rect", { x: -width / 2, y: -8, width, height: 16, rx: 8 }), svg("text", {}, label)),
  );
}

/** @param {Point[]} points */
const loop = ([start, ...others]) => `M${start.join(" ")}Q${others.flat().join(" ")}`;

/**
 * Runs through the points, upright at both ends.
 * @param {Point[]} points
 */
function curve(points) {
  const slopes = points.map((_, i) => {
    if (i === 0 || i === points.length - 1) return 0;
    const [before, after] = [points[i][0] - points[i - 1][0], points[i + 1][0] - points[i][0]];
    // Upright at a turn too, so that the line never swings out beyond its points.
    return before * after > 0 ? Math.sign(before) * Math.min(Math.abs(before), Math.abs(after)) : 0;
  });
  const bends = points.slice(1).map(([x, y], i) => {
    const [fromX, fromY] = points[i];
    const [leave, arrive] = [slopes[i], slopes[i + 1]].map((slope) => (y - fromY) / (slope ? 6 : 1.6));
    return `C${fromX + slopes[i] / 2} ${fromY + leave} ${x - slopes[i + 1] / 2} ${y - arrive} ${x} ${y}`;
  });
  return `M${points[0].join(" ")}${bends.join("")}`;
}
