// Elements are made only here, and a string always becomes a text node.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown) | Record<string, string | number>>} Props */

/**
 * A function in props is a listener, such as onclick, and an object is the style.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 */
export function h(tag, props = {}, ...children) {
  return fill(withProps(document.createElement(tag), props), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 */
export function svg(tag, props = {}, ...children) {
  return fill(withProps(document.createElementNS("http://www.w3.org/2000/svg", tag), props), ...children);
}

/**
 * Replaces an element's children, leaving out false, null and undefined.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(2)) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(String(child));
  }
  return element;
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props} props
 */
function withProps(element, props) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), value);
    } else if (typeof value === "object") {
      for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, String(setting));
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return element;
}

/**
 * Makes a list of buttons one tab stop, in which the arrow keys choose.
 * @param {HTMLElement} list
 * @returns {(row: HTMLElement) => void} marks a row as the chosen one
 */
export function choosable(list) {
  list.addEventListener("keydown", (event) => {
    const row = document.activeElement;
    const moves = new Map([
      ["ArrowDown", row?.nextElementSibling],
      ["ArrowUp", row?.previousElementSibling],
      ["Home", list.firstElementChild],
      ["End", list.lastElementChild],
    ]);
    const next = moves.get(event.key);
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
    next.click();
  });
  return (row) => {
    for (const old of list.querySelectorAll("[tabindex='0']")) {
      old.removeAttribute("aria-current");
      old.setAttribute("tabindex", "-1");
    }
    row.setAttribute("aria-current", "true");
    row.tabIndex = 0;
  };
}
