/**
 * Calls work now and then while the page is in view, one call at a time, until the signal ends.
 * @param {number} ms the pause between calls
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} work it must show its own errors
 * @returns {() => void} asks for a call at once
 */
export function poll(ms, signal, work) {
  let timer = 0;
  let working = false;
  let asked = false;
  async function call() {
    clearTimeout(timer);
    if (signal.aborted) return;
    asked = working;
    if (working) return;
    working = true;
    try {
      await work();
    } finally {
      working = false;
      timer = window.setTimeout(asked ? call : callIfSeen, asked ? 0 : ms);
    }
  }
  const callIfSeen = () => document.hidden || call();
  document.addEventListener("visibilitychange", callIfSeen, { signal });
  timer = window.setTimeout(callIfSeen, ms);
  return call;
}
