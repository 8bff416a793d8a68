import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { check, launch, play, press, root, shows, visit } from "./browser.js";

const browser = await launch();
after(() => browser.close());
const stored = join(root, "tests/certificates/stored");
const ACCEPTED = "✓ Verified: the proved checker accepted";

test("each kind of answer is verified, until the position changes", () =>
  visit(browser, "#you=all", async (page) => {
    assert.equal(await page.locator('script[src="checker.js"]').count(), 0);
    await press(page, "Who wins?");
    await shows(page, "#play-seal", `${ACCEPTED} who wins.`);
    await press(page, "Hint");
    await shows(page, "#play-seal", `${ACCEPTED} that 4 wins.`);
    await play(page, 4);
    await shows(page, "#left", "6 stones left");
    assert.equal(await page.locator("#play-seal").textContent(), "");
    await press(page, "Mark cards");
    await shows(page, "#play-seal", `${ACCEPTED} the answer for every card.`);
  }));

test("a solution's result is verified, for any players and at the end of a game", async () => {
  const games = [
    "10+1..5+1..5",
    "300+1..30+1..30",
    "10+1..5+1..5+1..5",
    "45+1..5+1..5+1..5",
    "3+3+1&after=3",
  ];
  for (const game of games) {
    await visit(browser, `#position=${game}&view=solution`, (page) =>
      shows(page, "#solution-seal", ACCEPTED),
    );
  }
});

function choose(page, buffer) {
  return page.locator("#certificate-file").setInputFiles({ name: "a.cert", mimeType: "text/plain", buffer });
}

test("every stored certificate is accepted", () =>
  visit(browser, "#view=verify", async (page) => {
    for (const name of readdirSync(stored)) {
      await page.locator("#certificate-file").setInputFiles(join(stored, name));
      await shows(page, "#verdict", ACCEPTED);
    }
  }));

test("a certificate's claim is shown, and a damaged one is rejected at its byte", () =>
  visit(browser, "#view=verify", async (page) => {
    const file = readFileSync(join(stored, "article.v1.cert"));
    await choose(page, file);
    await shows(page, "#verdict", /Verified.*10 stones\. Alice holds 1\.\.5.*Alice can force a win/s);
    await choose(page, file.subarray(0, -2));
    await shows(page, "#verdict", new RegExp(`Rejected.*At byte ${file.length - 2}`));
    await choose(page, Buffer.from("<b>hello</b>"));
    await shows(page, "#verdict", /Rejected.*At byte 0/);
  }));

test("pasted scenarios are verified on request", () =>
  visit(browser, "#view=scenarios", async (page) => {
    await page.getByLabel("Verify each claim").check();
    const scenarios = [
      "{name: a, position: 10 1..5 1..5, expect: {winning_moves: [4]}}",
      "{name: b, position: 10 1..5 1..5, expect: {winning_moves: [3, 4]}}",
      "{name: c, game: subtraction, rules: {take: 1..3}, stones: 4, expect: {winner: Bob}}",
    ];
    assert.deepEqual(await check(page, scenarios.join("\n---\n")), ["passed 1", "failed 3", "passed 5"]);
    const lines = await page.locator("#results li > div").allInnerTexts();
    assert.deepEqual(
      lines.map((line) => line.includes("(verified)")),
      [true, false, false],
    );
  }));
