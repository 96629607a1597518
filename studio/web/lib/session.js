import { keepKey, read, send } from "./api.js";

/** @import { Caller, Info } from "./types.js" */

/**
 * Finds out what there is, who is calling, and what they may do.
 * @returns {Promise<Info>}
 */
export async function readInfo() {
  // A browser sends the password in an address only when the server prompts for it.
  const { password } = new URL(document.URL);
  if (password) keepKey(decodeURIComponent(password));
  const info = await read("info");
  /** @type {Caller | undefined} */
  const caller = info.read_only ? undefined : await send("GET", "me");
  const allowed = (/** @type {string[]} */ ...actions) => actions.every((action) => caller?.actions.includes(action));
  const may = {
    run: allowed("runs.start", "runs.input"),
    answer: allowed("runs.start", "runs.answer"),
    edit: allowed("threads.change"),
    configure: allowed("runs.configure"),
    stop: allowed("runs.cancel"),
    signal: allowed("signals.send"),
    runs: allowed("runs.search"),
    crons: allowed("crons.read"),
    schedule: allowed("crons.write"),
  };
  return { ...info, caller, may };
}
