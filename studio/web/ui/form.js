// Forms made from JSON Schemas. What has no control of its own is typed as JSON.

import { h } from "../lib/dom.js";
import { isContainer, parse, plain, pretty } from "../lib/json.js";
import { withLineEnds } from "../lib/lines.js";
import { select } from "./parts.js";
import { messageOf } from "./states.js";

/** @import { Json } from "../lib/types.js" */
/** @typedef {{ element: HTMLElement, read: () => Json }} Field read gives undefined if nothing was entered, and throws if it is wrong. */

/** @param {Json} schema */
export function typeOf(schema) {
  const types = [schema?.type].flat().filter((type) => type !== "null");
  return types.includes("object") && schema.properties ? "object" : types.length === 1 ? types[0] : undefined;
}

/**
 * @param {Json} schema
 * @param {string} name
 * @param {Json} [initial]
 * @param {boolean} [required]
 * @returns {Field}
 */
export function field(schema, name, initial, required = false) {
  if (typeOf(schema) === "object" && Object.keys(schema.properties ?? {}).length) return group(schema, name, initial, required);
  const { element, read, hint } = control(schema ?? {}, initial, required);
  element.setAttribute("aria-label", name);
  const label = h("label", { class: element.matches("[type=checkbox]") ? "field inline" : "field" },
    h("span", { class: "name" }, name, h("span", { class: "help" }, typeof schema?.description === "string" ? [schema.description, hint && ` (${hint})`] : hint)),
    element,
  );
  return {
    element: label,
    read() {
      try {
        const value = read();
        if (value === undefined && required) throw new Error("this is required");
        return value;
      } catch (cause) {
        element.focus();
        throw new Error(`${name}: ${messageOf(cause)}`, { cause });
      }
    },
  };
}

/** @type {(schema: Json, name: string, initial: Json, required: boolean) => Field} */
function group(schema, name, initial, required) {
  const fields = Object.entries(schema.properties).map(([key, inner]) => ({
    key,
    ...field(inner, key, initial?.[key], required && Boolean(schema.required?.includes(key))),
  }));
  // What the schema does not list has no control, and must survive an edit.
  const unlisted = Object.entries(isContainer(initial) ? initial : {}).filter(([key]) => !Object.hasOwn(schema.properties, key));
  return {
    element: h("fieldset", { class: name ? "group named" : "group" }, name && h("legend", {}, name), fields.map((f) => f.element)),
    read() {
      const entered = [...fields.map((f) => [f.key, f.read()]), ...unlisted].filter(([, value]) => value !== undefined);
      return entered.length || required ? Object.fromEntries(entered) : undefined;
    },
  };
}

/** @type {(schema: Json, initial: Json, required: boolean) => Field & { hint?: string }} */
function control(schema, initial, required) {
  const type = typeOf(schema);
  if (type === "boolean" && required) {
    const element = h("input", { type: "checkbox", checked: initial === true });
    return { element, read: () => element.checked };
  }
  /** @type {Json[] | undefined} */
  const choices = schema.enum ?? (type === "boolean" ? [true, false] : undefined);
  if (choices) {
    /** @type {[string, string][]} */
    const options = choices.map((choice) => [JSON.stringify(choice), plain(choice)]);
    const element = select({}, [["", "Not set"], ...options], JSON.stringify(initial) ?? "");
    return { element, read: () => (element.value ? parse(element.value) : undefined) };
  }
  const placeholder = schema.default === undefined ? undefined : plain(schema.default);
  if (type === "integer" || type === "number") {
    const element = h("input", { inputmode: "decimal", placeholder: placeholder ?? type, value: initial === undefined ? "" : plain(initial) });
    return { element, read: () => numberOf(element.value.trim(), type) };
  }
  if (type === "string") {
    const element = h("textarea", { rows: 1, placeholder }, initial);
    // A text that was there may be emptied. One that is asked for must be given.
    if (typeof initial === "string") return { element, read: () => withLineEnds(initial, element.value) };
    return { element, read: () => (element.value.trim() ? element.value : undefined) };
  }
  if (type === "array" && typeOf(schema.items) === "string" && initial === undefined) {
    const element = h("textarea", { rows: 2 });
    return { element, hint: "one a line", read: () => (element.value || required ? element.value.split("\n").filter(Boolean) : undefined) };
  }
  const element = h("textarea", { class: "code", rows: 1, spellcheck: "false", placeholder }, pretty(initial));
  return { element, hint: "JSON", read: () => (element.value.trim() ? parse(element.value) : undefined) };
}

/**
 * @param {string} text
 * @param {string} type
 */
function numberOf(text, type) {
  if (text === "") return undefined;
  if (/^-?(0|[1-9]\d*)$/.test(text)) return parse(text);
  if (type === "number" && Number.isFinite(Number(text))) return Number(text);
  throw new Error(type === "number" ? "enter a number" : "enter a whole number");
}
