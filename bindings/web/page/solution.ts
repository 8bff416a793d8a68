/** The worked solution, as a tree. A step is solved only when it is opened. */

import { button, find, make } from "./dom.ts";
import { deal, onGame, onView, type Sitting, withSitting } from "./sitting.ts";
import { Desk } from "./solver/desk.ts";
import type { Game, Strategy } from "./solver/protocol.ts";
import { Seal } from "./solver/seal.ts";

const [desk, seal] = [new Desk("solution-job"), new Seal("solution-seal")];
const [tree, fromStart] = [find("div", "tree"), find("input", "from-start")];
let [isInView, isCurrent] = [false, false];

function defences(game: Game, { defences, winners }: Strategy): HTMLElement {
  const items = defences.map(([text, moves]) =>
    moves
      ? make("li", {}, branch(text, { ...game, after: [...game.after, ...moves], team: winners }))
      : make("li", { class: "ended" }, text),
  );
  return make("ul", {}, ...items);
}

function branch(text: string, game: Game): HTMLElement {
  const details = make("details", {}, make("summary", {}, text));
  details.addEventListener("toggle", () => {
    if (!details.open || details.childElementCount > 1) return;
    desk.run({
      doing: "Working out the next step",
      work: (solver, seconds) => solver.ask("step", game, seconds),
      done: ({ strategies }) => {
        const play = button("Play from here", () => deal(game), { class: "quiet" });
        details.append(...strategies.map((strategy) => defences(game, strategy)), play);
        details.open = true;
      },
      stopped: () => {
        details.open = false;
      },
    });
  });
  return details;
}

function draw({ board }: Sitting): void {
  find("label", "from-start-row").hidden = board.plays.length === 0;
  if (!isInView || isCurrent) return;
  const game = { ...board.game, after: fromStart.checked ? [] : board.game.after };
  tree.replaceChildren();
  desk.run({
    doing: "Solving",
    work: (solver, seconds) => solver.ask("step", game, seconds),
    done: ({ setting, result, strategies }) => {
      isCurrent = true;
      seal.winner(game, result ?? strategies[0]?.title ?? "");
      tree.append(make("p", { class: "setting" }, setting), ...(result ? [make("h3", {}, result)] : []));
      for (const strategy of strategies) {
        const opening = strategy.opening.map((line) => make("p", {}, line));
        tree.append(make("h3", {}, strategy.title), ...opening, defences(game, strategy));
      }
    },
  });
}

function redraw(sitting: Sitting): void {
  isCurrent = false;
  seal.clear();
  draw(sitting);
}

fromStart.addEventListener("change", withSitting(redraw));
onGame((sitting) => {
  // A finished game leaves nothing to explain.
  fromStart.checked = sitting.board.winner !== null;
  redraw(sitting);
});
onView((view) => {
  isInView = view === "solution";
  desk.clear();
  withSitting(draw)();
});
