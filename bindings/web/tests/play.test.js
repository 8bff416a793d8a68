import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { after, test } from "node:test";
import { HARD, launch, native, PHONE, play, press, shows, visit } from "./browser.js";

const browser = await launch();
after(() => browser.close());

test("a game is won by following the marks", () =>
  visit(browser, "", async (page) => {
    assert.equal(await page.locator(".stone:not(.taken)").count(), 10);
    await press(page, "Mark cards");
    await shows(page, ".card", "wins");
    const marks = await page.locator(".yours .card").allTextContents();
    assert.deepEqual(marks, ["1✗ loses", "2✗ loses", "3✗ loses", "4✓ wins", "5✗ loses"]);
    await play(page, 4);
    // The one defence that does not lose at once.
    await shows(page, "#status", "Bob plays 2, leaving 4. Your move.");
    assert.equal(await page.locator(".stone:not(.taken)").count(), 4);
    await page.locator("[data-verdict=wins]").click();
    await shows(page, "#status", "Bob plays 1, leaving 1. Your move.");
    await page.locator("[data-verdict=wins]").click();
    await shows(page, "#status", "You win!");
  }));

test("a slip is punished, and undo and a hint mend it", () =>
  visit(browser, "", async (page) => {
    await play(page, 5);
    await shows(page, "#status", "Bob plays 5 and takes the last stone. Bob wins.");
    await press(page, "Undo");
    await shows(page, "#left", "10 stones left");
    await press(page, "Hint");
    await shows(page, "#advice", "4 forces a win.");
    await press(page, "Who wins?");
    await shows(page, "#advice", "Alice can force a win.");
  }));

test("an overdraw is shown, and loses", () =>
  visit(browser, "#position=3+1,9+1,2", async (page) => {
    await shows(page, ".yours .overdraw", "9too big");
    await play(page, 9);
    await shows(page, "#status", "Alice plays 9, overdraws, and is out. Bob wins.");
  }));

test("the article's puzzles are dealt, and the solver plays the other seats", () =>
  visit(browser, "", async (page) => {
    assert.equal(await page.locator("#puzzles li").count(), 7);
    await press(page, "Bob wins from the last seat with three stones");
    await shows(page, "#left", "3 stones left");
    await page.locator("#you").selectOption({ label: "Bob" });
    await shows(page, "#status", "Carol plays 1, leaving 1. Your move.");
  }));

test("any position can be set up, and a fault in one is named", () =>
  visit(browser, "", async (page) => {
    await page.locator("#stones").fill("12");
    await page.getByLabel("Hand 1").fill("2 2, 7");
    await press(page, "Add a player");
    await page.getByLabel("Hand 3").fill("1..5000");
    await press(page, "Deal");
    await shows(page, "#setup-fault", /hand 3.*limit of 1,000/);
    await shows(page, "#left", "10 stones left");
    await page.getByLabel("Hand 3").fill("3");
    await press(page, "Deal");
    await shows(page, ".seat", "Carol");
    assert.match(page.url(), /#position=12\+2,2,7\+1\.\.5\+3&/);
  }));

test("a link restores the position, its moves, the names and the seat, as text", async () => {
  const name = '<img src=x onerror="alert(1)">&,#';
  let link;
  await visit(browser, "", async (page) => {
    await page.getByLabel("Player 2").fill(name);
    await press(page, "Deal");
    await shows(page, ".seat", name);
    await page.locator("#you").selectOption("all");
    await play(page, 4);
    await play(page, 2);
    await shows(page, "#left", "4 stones left");
    await press(page, "Copy link");
    link = await page.locator("#shared").inputValue();
  });
  await visit(browser, new URL(link).hash, async (page) => {
    const plays = await page.locator("#plays li").allTextContents();
    assert.deepEqual(plays, ["Alice plays 4, leaving 6.", `${name} plays 2, leaving 4.`]);
    assert.equal(await page.locator("#you").inputValue(), "all");
    await press(page, "Solution");
    await shows(page, "#tree .ended", name);
    assert.equal(await page.locator("main img").count(), 0);
    await page.goBack();
    await page.locator("#felt").waitFor();
  });
});

test("the link of a match's game replays it", async () => {
  const words = ["match", "--entrant", "a & <b>=cardnim", "--entrant", "sparring:0", "--opening", "45/9"];
  const [game] = JSON.parse(spawnSync(native, [...words, "--json"]).stdout).games;
  await visit(browser, game.link.replace("index.html", ""), async (page) => {
    await shows(page, "#status", "a & <b> wins.");
    assert.equal(await page.locator("#plays li").count(), game.moves.length);
    await press(page, "Undo");
    await shows(page, "#status", "a & <b> is to play.");
  });
});

test("a damaged link says why, and leaves a game to play", async () => {
  const causes = {
    "#position=10+1..5+1..5&after=4,9": "move 2: Bob does not hold 9",
    "#position=10+1..999999999+1": "limit of 1,000",
    "#you=3": "the seats are 1 to 2",
  };
  for (const [hash, cause] of Object.entries(causes)) {
    await visit(browser, hash, async (page) => {
      await shows(page, "#notice", cause);
      await shows(page, "#left", "10 stones left");
    });
  }
});

test("the present position is copied as a scenario that the command passes", () =>
  visit(
    browser,
    "#position=10+1..5+1..5&after=4,2",
    async (page) => {
      await page.locator("#title").fill("<b>mine</b>: #1");
      await press(page, "Copy as a scenario");
      await shows(page, "#shared-note", "Copied.");
      const input = await page.evaluate(() => navigator.clipboard.readText());
      assert.match(input, /after: \[4, 2\], winner: Alice, winning_moves: \[2\]/);
      const { ok, scenarios } = JSON.parse(spawnSync(native, ["check", "-", "--json"], { input }).stdout);
      assert.deepEqual([ok, scenarios[0].name], [true, "<b>mine</b>: #1"]);
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));

test("a long solve shows progress, can be cancelled, and ends in a clear message", () =>
  visit(browser, `#position=${HARD}`, async (page) => {
    await press(page, "Who wins?");
    await shows(page, "#play-job", /Solving….*\d steps/);
    await press(page, "Cancel");
    await shows(page, "#play-job", "Cancelled.");
    await press(page, "Try again");
    await shows(page, "#play-job", "This position is too large to solve here");
    assert.equal(await page.locator("#advice").textContent(), "");
    await play(page, 7);
    await press(page, "Cancel");
    await press(page, "Make it move now");
    await shows(page, "#plays", /Bob plays.*That was a guess/);
    await press(page, "five stones, cards 1 to 3");
    await press(page, "Who wins?");
    await shows(page, "#advice", "Bob can force a win.");
  }));

test("a game is played by keyboard alone", () =>
  visit(browser, "#position=5+1..3+1..3&you=2&after=1", async (page) => {
    for (const key of [...Array(6).fill("Tab"), "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
    assert.equal(await page.locator(".lifted").count(), 3);
    await page.keyboard.press("Enter");
    await shows(page, "#status", "You win!");
    assert.equal(await page.locator("#board :focus").count(), 1);
  }));

test("on a phone a card is tapped, and nothing is wider than the screen", () =>
  visit(
    browser,
    `#position=1000000000+1..40,1000000000+1..1000&name=${"W".repeat(60)}&name=Bo`,
    async (page) => {
      await page.locator('[data-card="1000000000"]').tap();
      await shows(page, "#status", "You win!");
      for (const view of ["Solution", "Map", "Scenarios", "Verify", "Play"]) {
        await press(page, view);
        await page.locator('.job[aria-busy="true"]').waitFor({ state: "detached" });
        assert.equal(
          await page.evaluate(() => document.documentElement.scrollWidth),
          PHONE.viewport.width,
          view,
        );
      }
    },
    PHONE,
  ));

test("house rules are dealt, named, played, verified and kept in the link", () =>
  visit(browser, "#position=9+1..5+1..5", async (page) => {
    await page.getByLabel("pass-on").check();
    await page.getByLabel("misere").check();
    await press(page, "Deal");
    await shows(page, "#house-rules", "House rule misere: whoever takes the last stone loses.");
    await page.locator("#you").selectOption("all");
    await play(page, 4);
    await shows(page, "#left", "5 stones left");
    assert.match(page.url(), /rules=misere,pass-on&after=4/);
    await page.reload();
    await shows(page, "#house-rules", "House rule pass-on");
    assert.deepEqual(await page.locator(".to-play .card").allTextContents(), ["1", "2", "3", "4", "4", "5"]);
    assert.ok(await page.getByLabel("pass-on").isChecked());
    await press(page, "Hint");
    await shows(page, "#advice", "4 forces a win.");
    await shows(page, "#play-seal", "✓ Verified");
    await play(page, 5);
    await shows(page, "#status", "Bob plays 5 and takes the last stone, which loses. Alice wins.");
    await page.getByLabel("pool").check();
    await press(page, "Deal");
    await shows(page, "#setup-fault", "do not go together");
  }));

test("under no-overdraw a card that is too big cannot be played", () =>
  visit(browser, "#position=3+1,9+1,2&rules=no-overdraw", async (page) => {
    await press(page, "Mark cards");
    await shows(page, ".card", "loses");
    const card = page.locator(".yours .overdraw");
    assert.deepEqual([await card.textContent(), await card.isDisabled()], ["9too big", true]);
  }));
