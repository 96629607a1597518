// A view's URL is #/section/id/tab?params, so Studio works under any path.

/** @import { Route } from "./types.js" */

/** @returns {Route} */
export function currentRoute() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split(/\?(.*)/s);
  const [section, id = "", tab = ""] = path.split("/").map(decode);
  return { section: section || "threads", id, tab, params: new URLSearchParams(query) };
}

/** @param {string} part */
function decode(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/**
 * @param {string[]} parts
 * @param {Record<string, string | null | undefined>} [params] empty ones are left out
 */
export function href(parts, params = {}) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) if (value) query.set(name, value);
  return `#/${parts.filter(Boolean).map(encodeURIComponent).join("/")}${query.size ? `?${query}` : ""}`;
}

/**
 * Puts a choice into the URL without drawing the view anew.
 * @param {Record<string, string>} changes
 */
export function remember(changes) {
  const { section, id, tab, params } = currentRoute();
  history.replaceState(null, "", href([section, id, tab], { ...Object.fromEntries(params), ...changes }));
}

/**
 * Shows a view, anew if it is the current one.
 * @param {string} hash
 */
export function go(hash) {
  if (hash === location.hash) dispatchEvent(new Event("hashchange"));
  else location.hash = hash;
}
