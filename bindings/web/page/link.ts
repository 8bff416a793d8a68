/** The part of the address after `#`. Links that people have shared must keep working. */

import type { Game } from "./solver/protocol.ts";

export const VIEWS = ["play", "solution", "map", "scenarios", "verify"] as const;
export type View = (typeof VIEWS)[number];

export interface Link {
  game: Game;
  /** The reader's seat, or null if they play every seat. */
  you: number | null;
  view: View;
}

export const FIRST_GAME: Game = { position: ["10 1..5 1..5"], after: [] };

export function readLink(hash: string): Link {
  const keys = new URLSearchParams(hash.slice(1));
  const [position, rules, after, names, you] = [
    keys.get("position"),
    keys.getAll("rules").filter(Boolean),
    keys.get("after"),
    keys.getAll("name"),
    keys.get("you"),
  ];
  return {
    game: {
      position: position === null ? FIRST_GAME.position : [position],
      after: after ? after.split(",") : [],
      ...(rules.length > 0 && { rules }),
      ...(names.length > 0 && { names }),
    },
    you: you === "all" ? null : Number(you ?? 1) - 1,
    view: VIEWS.find((view) => view === keys.get("view")) ?? "play",
  };
}

export function writeLink({ game, you, view }: Link): string {
  const keys = new URLSearchParams({ position: game.position.join(" ") });
  if (game.rules?.length) keys.set("rules", game.rules.join(","));
  if (game.after.length > 0) keys.set("after", game.after.join(","));
  for (const name of game.names ?? []) keys.append("name", name ?? "");
  if (you !== 0) keys.set("you", you === null ? "all" : String(you + 1));
  if (view !== "play") keys.set("view", view);
  return `#${keys.toString().replaceAll("%2C", ",")}`;
}
