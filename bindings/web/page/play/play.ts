/** A game against the solver. */

import { button, enable, find, make, onClick } from "../dom.ts";
import { onGame, onView, type Sitting, update, withSitting } from "../sitting.ts";
import { Desk, SECONDS } from "../solver/desk.ts";
import type { Game } from "../solver/protocol.ts";
import { Seal } from "../solver/seal.ts";
import { drawTable, markCards } from "./table.ts";

/** So that the reader sees their own move before its answer. */
const MILLISECONDS_BEFORE_A_REPLY = 550;
const HURRIED_SECONDS = 0.5;

const [desk, seal] = [new Desk("play-job"), new Seal("play-seal")];
const [status, advice, seats] = [find("p", "status"), find("p", "advice"), find("select", "you")];
let [isMarking, isInView] = [false, false];
/** The lines of play that end with a move that the solver only guessed. */
const guesses = new Set<string>();

function isYourTurn({ board, you }: Sitting): boolean {
  return board.mover !== null && (you === null || you === board.mover);
}

function lastOwnMove({ board, you }: Sitting): number {
  return board.plays.findLastIndex(([seat]) => you === null || you === seat);
}

function goTo({ board, you }: Sitting, after: Game["after"]): void {
  update({ ...board.game, after }, you);
}

function lineOfPlay({ board }: Sitting, after: Game["after"]): string {
  return `${board.game.position} ${board.game.rules} ${after}`;
}

function draw(sitting: Sitting): void {
  const { board, you } = sitting;
  drawTable(sitting, (card) => goTo(sitting, [...board.game.after, card]));
  const plays = board.plays.map(([, text], index) => {
    const isGuess =
      guesses.size > 0 && guesses.has(lineOfPlay(sitting, board.game.after.slice(0, index + 1)));
    return isGuess ? `${text} That was a guess: the position is too large to solve in the time.` : text;
  });
  const name = board.players[board.winner ?? board.mover ?? 0]?.name;
  const next =
    board.winner !== null
      ? `${board.winner === you ? "You win!" : `${name} wins.`}`
      : `${board.mover === you ? "Your move." : `${name} is to play.`}`;
  status.replaceChildren(make("span", {}, plays.at(-1) ?? board.outset ?? ""), " ", make("strong", {}, next));
  find("p", "house-rules").textContent = board.rules.join("\n");
  find("ol", "plays").replaceChildren(...plays.map((text) => make("li", {}, text)));
  seats.replaceChildren(...board.players.map(({ name }, seat) => new Option(name, String(seat))));
  seats.add(new Option("every seat", "all"));
  seats.value = String(you ?? "all");
  enable(undo, lastOwnMove(sitting) >= 0);
  enable(restart, board.plays.length > 0);
  enable(hint, isYourTurn(sitting));
}

/** Starts whatever the solver has to do here unasked. */
function carryOn(sitting: Sitting): void {
  const { board, you } = sitting;
  if (!isInView || board.mover === null) return;
  if (!isYourTurn(sitting) && you !== null) {
    reply(sitting, you, SECONDS);
  } else if (isMarking) {
    desk.run({
      doing: "Marking the cards",
      work: (solver, seconds) => solver.ask("winning_moves", board.game, seconds),
      done: (winning) => {
        markCards((card) => winning.includes(card));
        // The seal is for the advice, if there is any.
        if (!advice.textContent) seal.winningCards(board.game, winning);
      },
    });
  }
}

function reply(sitting: Sitting, you: number, seconds: number): void {
  const { game } = sitting.board;
  desk.run({
    doing: "The solver is thinking",
    work: (solver) => solver.ask("choose", [{ ...game, team: [you] }, seconds]),
    done: ({ card, wins }) => {
      const after = [...game.after, card];
      guesses[wins === null ? "add" : "delete"](lineOfPlay(sitting, after));
      goTo(sitting, after);
    },
    leastMilliseconds: MILLISECONDS_BEFORE_A_REPLY,
    otherwise: button("Make it move now", () => reply(sitting, you, HURRIED_SECONDS)),
  });
}

function giveHint(sitting: Sitting): void {
  desk.run({
    doing: "Finding a hint",
    work: (solver) => solver.ask("choose", [sitting.board.game, SECONDS]),
    done: ({ card, wins }) => {
      advice.textContent =
        wins === null
          ? `This position is too large to solve here in ${SECONDS} seconds. ${card} is a guess.`
          : wins
            ? `${card} forces a win.`
            : `No card forces a win. Try ${card}.`;
      markCards((other) => (other === card ? (wins ?? undefined) : undefined));
      if (wins === null) seal.clear();
      else if (wins) seal.winningCard(sitting.board.game, card);
      else seal.winningCards(sitting.board.game, []);
      carryOn(sitting);
    },
  });
}

function sayWhoWins(sitting: Sitting): void {
  desk.run({
    doing: "Solving",
    work: (solver, seconds) => solver.ask("solve", sitting.board.game, seconds),
    done: ({ text }) => {
      // The move would spoil the puzzle, and Hint gives it.
      advice.textContent = text.split("\n")[0] ?? "";
      seal.winner(sitting.board.game, advice.textContent);
      carryOn(sitting);
    },
    ...(!isYourTurn(sitting) && { otherwise: button("Play on", () => carryOn(sitting)) }),
  });
}

function refresh(sitting: Sitting): void {
  desk.clear();
  seal.clear();
  advice.textContent = "";
  draw(sitting);
  carryOn(sitting);
}

const undo = onClick(
  "undo",
  withSitting((sitting) => goTo(sitting, sitting.board.game.after.slice(0, lastOwnMove(sitting)))),
);
const restart = onClick(
  "restart",
  withSitting((sitting) => goTo(sitting, [])),
);
const hint = onClick("hint", withSitting(giveHint));
const marks = onClick("marks", () => {
  isMarking = !isMarking;
  marks.ariaPressed = String(isMarking);
  withSitting((sitting) => isYourTurn(sitting) && refresh(sitting))();
});
onClick("who-wins", withSitting(sayWhoWins));
seats.addEventListener(
  "change",
  withSitting(({ board }) => update(board.game, seats.value === "all" ? null : Number(seats.value))),
);
onGame(refresh);
// The game stands still while the reader studies it in another view.
onView((view) => {
  if (isInView === (view === "play")) return;
  isInView = !isInView;
  withSitting(refresh)();
});
