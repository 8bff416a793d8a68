/** What the library's `bridge` takes and gives. Seats count from 0. */

export interface Game {
  /** The notation: whole, or as the stones and then each hand. */
  position: string[];
  after: string[];
  /** Null is a seat's usual name. */
  names?: (string | null)[];
  team?: number[];
}

export interface Player {
  name: string;
  /** Ascending, so the first `fitting` of them are not overdraws. */
  cards: number[];
  fitting: number;
}

export interface Board {
  game: Omit<Game, "names"> & { names: string[] };
  stones: number;
  left: number;
  players: Player[];
  out: number[];
  mover: number | null;
  winner: number | null;
  /** Who is out before any move. */
  outset: string | null;
  plays: { seat: number; text: string }[];
}

export interface Choice {
  card: number;
  /** Null if that is not known. */
  wins: boolean | null;
}

export interface Strategy {
  title: string;
  winners: number[];
  opening: string[];
  /** Each has the `moves` that lead to it, unless the game is then over. */
  defences: { text: string; moves: string[] | null }[];
}

export interface ScenarioText {
  first_line: number;
}

export type Status = "passed" | "failed" | "unknown" | "invalid";

export interface Checked {
  line: number | null;
  name: string | null;
  status: Status;
  engines: string[];
  /** Why an engine that was chosen had no part in the result. */
  absences: string[];
  faults: { line: number | null; text: string }[];
  game: Game | null;
}

/** By cards and then by stones, each from 1: the first player's winning card, 0 for none, or null if unknown. */
export type Openings = (number | null)[][];

/** Each topic's request and reply. */
export interface Topics {
  board: [Game, Board];
  choose: [Game & { seconds: number }, Choice];
  solve: [Game, { text: string }];
  winningMoves: [Game, number[]];
  step: [Game, { setting: string; result: string | null; strategies: Strategy[] }];
  openings: [string, Openings];
  documents: [string, ScenarioText[]];
  checkDocument: [ScenarioText, Checked];
  scenario: [Game & { title: string }, string];
}

export type RefusalKind = "input" | "time" | "memory" | "bug" | "cancelled";

export interface ToWorker {
  module: WebAssembly.Module;
  topic: keyof Topics;
  request: string;
  seconds: number | undefined;
}

export type FromWorker =
  | { steps: number }
  | { reply: string }
  /** After a trap, the worker is of no more use. */
  | { kind: RefusalKind; message: string; isTrap: boolean };
