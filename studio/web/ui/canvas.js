import { read } from "../lib/api.js";
import { fill, h, svg } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { remember } from "../lib/route.js";
import { diagram } from "./diagram.js";
import { iconButton } from "./parts.js";
import { messageOf, notice, unreadable } from "./states.js";

/** @import { Graph, Page } from "../lib/types.js" */

/**
 * A graph to pan, zoom and unfold, with the edges counted over one thread or a sample of them.
 * @param {Page} page
 * @param {string} name
 * @param {string} [thread]
 */
export async function graphCanvas(page, name, thread) {
  // A node's name cannot hold "|".
  const open = new Set(page.params.get("open")?.split("|"));
  const fetchGraph = () => read("graph", { graph: name, thread, open: [...open] }, page.signal);
  /** @type {Graph} */
  let graph = await fetchGraph();
  /** @type {Map<string, string>} */
  let marks = new Map();
  const view = viewport(`The graph ${name}`);
  const problems = h("div", { class: "overlay top" });
  const caption = h("p", { class: "overlay caption" });

  function draw() {
    const { drawing, problem, sample } = graph;
    fill(problems, problem && notice("warning", `This cannot be drawn: ${problem}.`), unreadable(sample));
    const source = thread ? `this thread's latest ${count(sample.checkpoints, "checkpoint")}` : `the latest ${count(sample.threads, "thread")}`;
    fill(caption, page.info.read_only ? `Inferred from ${source}` : sample.threads > 0 && `Edges counted over ${source}`);
    const focused = document.activeElement?.closest(".node")?.getAttribute("data-path");
    if (drawing) view.show(diagram(drawing, toggle), drawing.width, drawing.height);
    if (focused) /** @type {SVGElement | null} */ (view.element.querySelector(`[data-path="${CSS.escape(focused)}"] > .face`))?.focus();
    mark(marks);
  }

  async function refresh() {
    try {
      graph = await fetchGraph();
      draw();
    } catch (error) {
      fill(problems, notice("error", messageOf(error)));
    }
  }

  /** @param {string} path */
  function toggle(path) {
    if (!open.delete(path)) open.add(path);
    remember({ open: [...open].join("|") });
    refresh();
  }

  /** @param {Map<string, string>} states running, done, waiting or failed, by node path */
  function mark(states) {
    marks = states;
    for (const node of view.element.querySelectorAll(".node")) node.setAttribute("data-state", states.get(node.getAttribute("data-path") ?? "") ?? "");
  }

  draw();
  return { element: h("div", { class: "canvas" }, view.element, view.controls, problems, caption), graph, refresh, mark };
}

/** @param {string} label */
function viewport(label) {
  const element = svg("svg", { tabindex: 0, role: "group", "aria-label": `${label}. Arrow keys move it; plus, minus and zero zoom.` });
  const whole = { width: 1, height: 1 };
  const at = { x: 0, y: 0, zoom: 1 };
  const margin = 44;

  function place() {
    const { clientWidth, clientHeight } = element;
    if (!clientWidth) return 1;
    const scale = at.zoom * Math.max(0.02, Math.min(1.15, (clientWidth - 2 * margin) / whole.width, (clientHeight - 2 * margin) / whole.height));
    const [width, height] = [clientWidth / scale, clientHeight / scale];
    element.setAttribute("viewBox", `${at.x + (whole.width - width) / 2} ${at.y + (whole.height - height) / 2} ${width} ${height}`);
    return scale;
  }
  /** @type {(dx: number, dy: number) => void} */
  const move = (dx, dy) => {
    const scale = place();
    Object.assign(at, { x: at.x + dx / scale, y: at.y + dy / scale });
    place();
  };
  /** @param {number} factor */
  const zoom = (factor) => {
    at.zoom = Math.min(30, Math.max(0.3, at.zoom * factor));
    place();
  };
  const fit = () => {
    Object.assign(at, { x: 0, y: 0, zoom: 1 });
    place();
  };
  const keys = new Map([
    ["ArrowLeft", () => move(-40, 0)], ["ArrowRight", () => move(40, 0)], ["ArrowUp", () => move(0, -40)], ["ArrowDown", () => move(0, 40)],
    ["+", () => zoom(1.25)], ["=", () => zoom(1.25)], ["-", () => zoom(0.8)], ["0", fit],
  ]);
  element.addEventListener("keydown", (event) => keys.get(event.key)?.());
  element.addEventListener("pointermove", (event) => event.buttons === 1 && move(-event.movementX, -event.movementY));
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) zoom(Math.exp(-event.deltaY / 200));
    else move(event.deltaX, event.deltaY);
  }, { passive: false });
  new ResizeObserver(place).observe(element);

  return {
    element,
    controls: h("div", { class: "overlay zoom" }, iconButton("minus", "Zoom out", () => zoom(0.8)), iconButton("fit", "Fit", fit), iconButton("plus", "Zoom in", () => zoom(1.25))),
    /** @type {(content: SVGElement, width: number, height: number) => void} */
    show(content, width, height) {
      Object.assign(whole, { width, height });
      fill(element, content);
      place();
    },
  };
}
