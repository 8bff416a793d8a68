/** The pile: every stone, with a hollow where one has been taken. */

import { counted, make } from "../dom.ts";

/** More would be no easier to read than a number. */
const MOST_DRAWN = 600;
const IN_A_GROUP = 5;

export class Stones {
  readonly element: HTMLElement;
  private readonly stones: HTMLElement[];

  constructor(
    start: number,
    private readonly left: number,
  ) {
    const length = start <= MOST_DRAWN ? start : left <= MOST_DRAWN ? left : 0;
    this.stones = Array.from({ length }, (_, index) =>
      make("i", { class: index < left ? "stone" : "stone taken" }),
    );
    const groups = Array.from({ length: Math.ceil(length / IN_A_GROUP) }, (_, group) =>
      make("span", {}, ...this.stones.slice(group * IN_A_GROUP, (group + 1) * IN_A_GROUP)),
    );
    const size = length <= 30 ? "large" : length <= 120 ? "medium" : "small";
    const picture =
      length > 0
        ? make("div", { class: `stones ${size}-stones`, "aria-hidden": "true" }, ...groups)
        : make("meter", {
            max: String(start),
            value: String(left),
            "aria-label": "Share of the stones left",
          });
    this.element = make(
      "div",
      { class: "pile" },
      picture,
      make("p", { id: "left" }, `${counted(left, "stone")} left`),
    );
  }

  /** Lifts the last `count` stones. */
  lift(count: number): void {
    for (const [index, stone] of this.stones.entries()) {
      stone.classList.toggle("lifted", index < this.left && index >= this.left - count);
    }
  }
}
