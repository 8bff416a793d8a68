/** Opens the built site, whose folder is in SITE, in the Chromium that is in CHROMIUM or on PATH. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const site = resolve(process.env.SITE ?? join(root, "site"));
export const native = process.env.CARDNIM ?? join(root, "target/release/cardnim");
export const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};
/** No engine finishes it. */
export const HARD = "5000 1..200 1..200 1..200";

export function launch() {
  const places = process.env.PATH.split(delimiter);
  const found = ["google-chrome", "chromium"]
    .flatMap((name) => places.map((place) => join(place, name)))
    .find(existsSync);
  const executablePath = process.env.CHROMIUM ?? found;
  assert.ok(executablePath, "there is no chromium on PATH: install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** Gives `use` the page at `hash`. It fails on any error in the page, and any request for more than the site. */
export async function visit(browser, hash, use, { base = pathToFileURL(`${site}/`).href, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1200, height: 800 }, ...options });
  const [page, faults] = [await context.newPage(), []];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => {
    if (![base, "blob:"].some((start) => request.url().startsWith(start))) faults.push(request.url());
  });
  try {
    await page.goto(`${base}index.html${hash}`);
    await page.locator("#puzzles li").first().waitFor({ state: "attached" });
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).first().click();
}

export function play(page, card) {
  return page.locator(`.to-play [data-card="${card}"]`).first().click();
}

/** Waits until the element holds the text. */
export function shows(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

/** Checks `text` as a scenario file, and gives each result's status and line. */
export async function check(page, text) {
  await press(page, "Scenarios");
  await page.locator("#source").fill(text);
  await press(page, "Check");
  await page.locator("#totals:not(:empty)").waitFor({ timeout: 300_000 });
  const headings = await page.locator("#results li > div").allInnerTexts();
  return headings.map((heading) =>
    heading
      .match(/^. ([a-z]+)\s+line (\d+)/)
      .slice(1, 3)
      .join(" "),
  );
}
