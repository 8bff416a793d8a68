/** The present position as a link or a scenario. */

import { find, onClick } from "../dom.ts";
import { link, onGame, withSitting } from "../sitting.ts";
import { Desk } from "../solver/desk.ts";

const desk = new Desk("share-job");
const [shared, note] = [find("textarea", "shared"), find("p", "shared-note")];

/** The text is shown too, since a browser may refuse the clipboard. */
async function offer(text: string, use: string): Promise<void> {
  [shared.value, shared.hidden] = [text, false];
  try {
    await navigator.clipboard.writeText(text);
    note.textContent = `Copied. ${use}`;
  } catch {
    shared.select();
    note.textContent = `Copy it from here. ${use}`;
  }
}

onClick("copy-link", () => offer(link(), "It opens this position, with its moves."));

onClick(
  "copy-scenario",
  withSitting(({ board }) =>
    desk.run({
      doing: "Working out its answers",
      work: (solver, seconds) => solver.ask("scenario", [board.game, find("input", "title").value], seconds),
      done: (text) => offer(text, "To contribute it, save it as a .yaml file in cardnim's fixtures folder."),
    }),
  ),
);

onGame(() => {
  desk.clear();
  [shared.hidden, note.textContent] = [true, ""];
});
