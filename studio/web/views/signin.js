import { ApiError, keepKey, keptKey, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { button } from "../ui/parts.js";
import { brand } from "../ui/shell.js";
import { action, notice } from "../ui/states.js";

/** Asks for a key, and then shows the view that the address names. */
export function signInPage() {
  const problems = h("div", {}, keptKey() && notice("warning", "Your key is no longer accepted. It may have expired."));
  keepKey("");
  document.title = "Sign in · Heddle Studio";
  const key = h("input", { type: "password", autocomplete: "current-password", required: true });

  /** @param {Record<string, string>} headers */
  async function check(headers) {
    await request("../me", { headers }).catch((error) => {
      throw error instanceof ApiError && error.status === 401 ? new Error("The server does not accept that. Check that it is whole, and has not expired.") : error;
    });
  }
  const onsubmit = action(problems, async () => {
    const entered = key.value.trim();
    if (!/^[ -~]+$/.test(entered)) throw new Error("A key has only ASCII letters, digits and signs. Check what you pasted.");
    await check({ Authorization: `Bearer ${entered}` });
    keepKey(entered);
    location.reload();
  });
  const askBrowser = action(problems, async () => {
    await check({ "X-Requested-With": "", Accept: "text/html" });
    location.reload();
  });
  return h("form", { class: "card sign-in stack roomy", onsubmit },
    brand(),
    h("h1", {}, "Sign in"),
    h("label", { class: "field" }, h("span", { class: "name" }, "API key or token", h("span", { class: "help" }, "Kept until this tab closes")), key),
    problems,
    button(null, "Sign in", { type: "submit", class: "button primary" }),
    h("button", { type: "button", class: "link", onclick: askBrowser }, "Use a name and password instead"),
  );
}
