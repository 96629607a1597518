import assert from "node:assert/strict";
import { after } from "node:test";
import { launch } from "./support.js";

const browser = await launch();
after(() => browser.close());

/** Opens a page that fails the test on any console error but an expected one, or request to another host. */
export async function visit(t, url, { expected, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  const errors = [];
  page.setDefaultTimeout(Number(process.env.STUDIO_TIMEOUT ?? 60_000));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && !expected?.test(message.text()) && errors.push(message.text()));
  page.on("request", (request) => new URL(request.url()).host !== new URL(url).host && errors.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return {
    page,
    errors,
    press: (name, within = page) => within.getByRole("button", { name, exact: true }).click(),
    follow: (name) => page.getByRole("link", { name }).first().click(),
    see: (text, selector = "main") => page.locator(selector).getByText(text).first().waitFor(),
    status: (status) => page.locator(`.masthead [data-status=${status}]`).waitFor(),
    texts: (selector) => page.locator(selector).allTextContents(),
    say: async (text) => {
      await page.getByLabel("Message").fill(text);
      await page.keyboard.press("Enter");
    },
  };
}
