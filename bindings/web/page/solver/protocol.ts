/** What passes between the page and a worker. The build derives the types of the library's topics from the Rust. */

export type { Board } from "../../generated/Board";
export type { Document } from "../../generated/Document";
export type { Game } from "../../generated/Game";
export type { Listed } from "../../generated/Listed";
export type { Player } from "../../generated/Player";
export type { Status } from "../../generated/Status";
export type { Strategy } from "../../generated/Strategy";
export type { Topics } from "../../generated/Topics";

export type RefusalKind = "input" | "time" | "memory" | "bug" | "cancelled";

export interface ToWorker {
  module: WebAssembly.Module;
  request: string;
  seconds: number | undefined;
}

export type FromWorker =
  | { steps: number }
  | { reply: string }
  /** After a trap, the worker is of no more use. */
  | { kind: RefusalKind; message: string; isTrap: boolean };
