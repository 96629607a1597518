import { hasKey, useKey } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { button } from "../ui/parts.js";
import { brand } from "../ui/shell.js";
import { notice } from "../ui/states.js";

export function signIn() {
  // A header cannot hold anything else.
  const key = h("input", { type: "password", required: true, autofocus: true, autocomplete: "off", pattern: "[ -~]+", title: "A key is plain ASCII." });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    useKey(key.value.trim());
  };
  return h("main", { class: "signin" }, h("form", { class: "card stack", onsubmit },
    brand(),
    h("h1", {}, "This server needs a key"),
    hasKey() && notice("error", "The server refused that key."),
    h("label", { class: "field" }, h("span", { class: "name" }, "API key"), key),
    button(null, "Continue", { type: "submit", class: "button primary" }),
    h("p", { class: "help" }, "It is kept in this tab only, and sent to this server only."),
  ));
}
