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
  const [[fromX, fromY], [x, y]] = e.points.slice(-2);
  const angle = Math.atan2(y - fromY, x - fromX);
  /** @type {Point} */
  const neck = [x - 6 * Math.cos(angle), y - 6 * Math.sin(angle)];
  const label = compact(e.taken);
  const width = 12 + 6.5 * label.length;
  return svg("g", { class: `edge ${e.kind}${e.taken ? " taken" : ""}` },
    svg("title", {}, `${nodeName(e.from)} → ${nodeName(e.to)} (${e.kind}), taken ${count(e.taken, "time")}`),
    svg("path", { class: "line", d: curve([...e.points.slice(0, -1), neck]), "stroke-width": 1.2 + (1.2 * e.taken) / most }),
    svg("path", { class: "head", d: "M-1 0-8-4V4Z", transform: `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})` }),
    e.taken > 0 && svg("g", { transform: `translate(${e.label[0]} ${e.label[1]})` }, svg("rect", { x: -width / 2, y: -8, width, height: 16, rx: 8 }), svg("text", {}, label)),
  );
}

/**
 * Rounds the corners of a line.
 * @param {Point[]} points
 */
function curve(points) {
  const bends = points.slice(1, -1).map(([x, y], i) => {
    const [nextX, nextY] = points[i + 2];
    return `Q${x} ${y} ${(x + nextX) / 2} ${(y + nextY) / 2}`;
  });
  return `M${points[0].join(" ")}${bends.join("")}L${points[points.length - 1].join(" ")}`;
}
