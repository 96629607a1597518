import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const { STUDIO_OPEN: open, STUDIO_KEYED: keyed, STUDIO_READ_ONLY: readOnly } = process.env;

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Calls the protocol of the server without keys. */
export async function post(path, body) {
  const response = await fetch(new URL(`../${path}`, open), { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`POST ${path}: ${await response.text()}`);
  return response.json();
}
