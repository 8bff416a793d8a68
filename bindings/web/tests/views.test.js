import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { check, launch, PHONE, press, shows, visit } from "./browser.js";

const browser = await launch();
after(() => browser.close());

test("the solution opens a step at a time, and can be played from any of them", () =>
  visit(browser, "#view=solution", async (page) => {
    await shows(page, "#tree", "The key move: Alice plays 4, leaving 6.");
    await shows(
      page,
      "#tree .ended",
      "If Bob plays 1, 3, 4 or 5, Alice takes the last stone with 5, 3, 2 or 1",
    );
    assert.equal(await page.locator("#tree details li").count(), 0);
    await page.getByText("If Bob plays 2, Alice answers with 2, leaving 2.").click();
    await shows(page, "#tree details li", "If Bob plays 1, Alice takes the last stone with 1.");
    await press(page, "Play from here");
    await shows(page, "#left", "2 stones left");
  }));

test("with three players the solution shows how each is stopped", () =>
  visit(browser, "#position=10+1..5+1..5+1..5&view=solution", async (page) => {
    await shows(page, "#tree", "Nobody can force a win alone.");
    assert.equal(await page.locator("#tree h3", { hasText: "can stop" }).count(), 3);
  }));

async function cell(page) {
  return (await page.locator("#cell").textContent())
    .match(/(\d+) stones?, cards 1 to (\d+)/)
    .slice(1)
    .map(Number);
}

test("the map is read by pointing, zooms about the pointer, and plays the cell that is clicked", () =>
  visit(browser, "#view=map", async (page) => {
    await shows(page, "#cell", "100 stones, cards 1 to 25: the first player wins, with");
    const chart = page.locator("#chart");
    const readAt = (x) => chart.hover({ position: { x, y: 200 } }).then(() => cell(page));
    const [far, here] = [await readAt(700), await readAt(600)];
    assert.ok(far[0] - here[0] > 40);
    await page.mouse.wheel(0, -2000);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.ok((await readAt(700))[0] - here[0] <= 2);
    assert.deepEqual(await readAt(600), here);
    await chart.click({ position: { x: 600, y: 200 } });
    await shows(page, "#left", `${here[0]} stones left`);
    assert.equal(await page.locator(".yours .card").count(), here[1]);
  }));

test("the map works by keyboard, and has the article's answers", () =>
  visit(browser, "#view=map", async (page) => {
    await shows(page, "#cell", "100 stones");
    await page.locator("#map-stones").fill("10");
    await page.locator("#map-cards").fill("5");
    await shows(page, "#cell", "10 stones, cards 1 to 5: the first player wins, with 4.");
    await page.locator("#chart").press("ArrowDown");
    await shows(page, "#cell", "10 stones, cards 1 to 4: the second player wins.");
    await page.locator("#chart").press("Enter");
    await shows(page, "#left", "10 stones left");
    assert.equal(await page.locator(".yours .card").count(), 4);
  }));

test("on a phone a tap reads the map, and a pinch zooms it", () =>
  visit(
    browser,
    "#view=map",
    async (page) => {
      await shows(page, "#cell", "100 stones");
      const chart = page.locator("#chart");
      const stonesAt = (x) => chart.tap({ position: { x, y: 100 } }).then(async () => (await cell(page))[0]);
      const span = async () => (await stonesAt(300)) - (await stonesAt(100));
      const [before, box, touch] = [
        await span(),
        await chart.boundingBox(),
        await page.context().newCDPSession(page),
      ];
      const fingers = (gap) => [-gap, gap].map((offset, id) => ({ id, x: 200 + offset, y: box.y + 100 }));
      await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(20) });
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(100) });
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      assert.ok((await span()) < before / 4);
      const stones = await stonesAt(200);
      await press(page, "Play this opening");
      await shows(page, "#left", `${stones} stones left`);
    },
    PHONE,
  ));

const MIXED = `name: <i>right</i>
position: 10 1..5 1..5
expect: {winner: Alice}
---
name: wrong
position: 10 1..5 1..5
expect:
  - {winner: Bob}
---
name: misspelt
position: 10 1..5 1..5
expects: {winner: Bob}
`;

test("each result of a pasted file is at its line", () =>
  visit(browser, "", async (page) => {
    assert.deepEqual(await check(page, MIXED), ["passed 1", "failed 5", "invalid 12"]);
    await shows(page, "#results", "<i>right</i>");
    await shows(page, "#results", "expected Bob, actual Alice");
    await shows(page, "#results", "did you mean `expect`?");
    await shows(page, "#gutter", "✗ 8");
    await press(page, "line 8");
    const selected = await page
      .locator("#source")
      .evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd));
    assert.equal(selected, "  - {winner: Bob}");
    await page.locator("#source").fill("# nothing");
    assert.equal(await page.locator("#results li").count(), 0);
    await press(page, "Check");
    await shows(page, "#check-job", "there is no scenario here");
  }));

test("a game too long for the browser's stack is unknown, and the rest are still checked", () =>
  visit(browser, "", async (page) => {
    const ones = Array(1000).fill(1);
    const long = `{name: a, position: "7900 ${ones.with(0, 2)}${` ${ones}`.repeat(7)}", expect: {winner: nobody}}`;
    const deep = "{name: b, game: subtraction, rules: {take: [1]}, position: [20000], expect: {value: 0}}";
    assert.deepEqual(await check(page, `${long}\n---\n${deep}`), ["unknown 1", "passed 3"]);
    await shows(page, "#results", "the browser has no more room");
  }));

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no fault of accessibility in the ${colorScheme} scheme`, () =>
    visit(
      browser,
      "",
      async (page) => {
        await page.evaluate(axe.source);
        await press(page, "Mark cards");
        await check(page, MIXED);
        const ready = {
          Play: "[data-verdict]",
          Solution: "summary",
          Map: "#cell:not(:empty)",
          Scenarios: "#results li",
          Verify: "#certificate-file",
        };
        for (const [view, selector] of Object.entries(ready)) {
          await press(page, view);
          await page.locator(selector).first().waitFor();
          const { violations } = await page.evaluate(() => axe.run({ preload: false }));
          const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
          assert.deepEqual(faults, [], view);
        }
      },
      { colorScheme },
    ));
}
