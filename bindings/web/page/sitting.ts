/** The game and the view that the reader has in front of them, kept in step with the address. */

import { find } from "./dom.ts";
import { FIRST_GAME, readLink, VIEWS, type View, writeLink } from "./link.ts";
import type { Board, Game } from "./solver/protocol.ts";
import { rules } from "./solver/solver.ts";

export interface Sitting {
  board: Board;
  /** The reader's seat, or null if they play every seat. */
  you: number | null;
}

const notice = find("p", "notice");
const tabs = document.querySelectorAll<HTMLButtonElement>("nav button");
const gameListeners: ((sitting: Sitting) => void)[] = [];
const viewListeners: ((view: View) => void)[] = [];
let sitting: Sitting | undefined;
let view: View = "play";

export function onGame(listener: (sitting: Sitting) => void): void {
  gameListeners.push(listener);
}

export function onView(listener: (view: View) => void): void {
  viewListeners.push(listener);
}

/** A listener that does nothing until there is a game. */
export function withSitting(act: (sitting: Sitting) => void): () => void {
  return () => sitting && act(sitting);
}

export function link(): string {
  return new URL(
    sitting ? writeLink({ game: sitting.board.game, you: sitting.you, view }) : "",
    location.href,
  ).href;
}

/** Goes on with the present game. It rejects, and changes nothing, if `game` is not sound. */
export async function update(game: Game, you: number | null): Promise<void> {
  await sit(game, you);
  history.replaceState(null, "", link());
}

/** Goes to the table with a new game, in the mover's seat. The browser's Back button returns from it. */
export async function deal(game: Game): Promise<void> {
  await sit(game);
  show("play");
  history.pushState(null, "", link());
  const felt = find("div", "felt");
  felt.scrollIntoView({ block: "nearest" });
  felt.focus({ preventScroll: true });
}

async function sit(game: Game, seat?: number | null): Promise<void> {
  const board = await rules.ask("board", game);
  const you = seat === undefined ? (board.mover ?? 0) : seat;
  if (you !== null && !board.players[you]) throw new Error(`you: the seats are 1 to ${board.players.length}`);
  notice.textContent = "";
  sitting = { board, you };
  for (const listener of gameListeners) listener(sitting);
}

function show(next: View): void {
  view = next;
  for (const name of VIEWS) find("section", name).hidden = name !== view;
  for (const tab of tabs) tab.ariaCurrent = String(tab.dataset.view === view);
  for (const listener of viewListeners) listener(view);
}

async function followLink(): Promise<void> {
  const { game, you, view } = readLink(location.hash);
  show(view);
  try {
    await sit(game, you);
  } catch (error) {
    if (!sitting) await sit(FIRST_GAME).catch(() => {});
    notice.textContent = `This link cannot be opened: ${(error as Error).message}.`;
  }
}

export function start(): Promise<void> {
  for (const tab of tabs) {
    tab.addEventListener("click", () => {
      show(tab.dataset.view as View);
      if (sitting) history.pushState(null, "", link());
    });
  }
  addEventListener("popstate", followLink);
  return followLink();
}
