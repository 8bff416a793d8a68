/** The published map of openings, to explore. */

import atlas from "../../../../atlas/two-players.atlas";
import { counted, find, onClick } from "../dom.ts";
import { deal, onView } from "../sitting.ts";
import { rules } from "../solver/solver.ts";
import { type Cell, Chart } from "./chart.ts";
import { followGestures } from "./gestures.ts";

const canvas = find("canvas", "chart");
const [stonesField, cardsField] = [find("input", "map-stones"), find("input", "map-cards")];
let isLoaded = false;

function describe(chart: Chart): void {
  const [{ stones, cards }, card] = [chart.cursor, chart.winningCard(chart.cursor)];
  const result =
    card === null ? "not known" : card > 0 ? `the first player wins, with ${card}` : "the second player wins";
  find("p", "cell").textContent = `${counted(stones, "stone")}, cards 1 to ${cards}: ${result}.`;
}

function explore(chart: Chart): void {
  let chosen = chart.cursor;
  const point = (cell: Cell | undefined): void => {
    chart.cursor = cell ?? chosen;
    chart.draw();
    describe(chart);
  };
  const choose = (cell: Cell): void => {
    chosen = chart.reveal(cell);
    [stonesField.valueAsNumber, cardsField.valueAsNumber] = [chosen.stones, chosen.cards];
    point(chosen);
  };
  const play = (): void => {
    const { stones, cards } = chart.cursor;
    deal({ position: [`${stones} 1..${cards} 1..${cards}`], after: [] });
  };
  followGestures(canvas, chart, { point, choose, play });

  canvas.addEventListener("keydown", (event) => {
    const [{ stones, cards }, stride] = [chart.cursor, event.shiftKey ? 10 : 1];
    const actions: Record<string, () => void> = {
      ArrowLeft: () => choose({ stones: stones - stride, cards }),
      ArrowRight: () => choose({ stones: stones + stride, cards }),
      ArrowUp: () => choose({ stones, cards: cards + stride }),
      ArrowDown: () => choose({ stones, cards: cards - stride }),
      "+": () => chart.zoomBy(2),
      "=": () => chart.zoomBy(2),
      "-": () => chart.zoomBy(1 / 2),
      Enter: play,
    };
    const act = actions[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  });

  const form = find("form", "opening");
  [stonesField.max, cardsField.max] = [String(chart.size.stones), String(chart.size.cards)];
  form.addEventListener("input", () => {
    if (form.checkValidity()) choose({ stones: stonesField.valueAsNumber, cards: cardsField.valueAsNumber });
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    point(chosen);
    play();
  });
  onClick("zoom-in", () => chart.zoomBy(2));
  onClick("zoom-out", () => chart.zoomBy(1 / 2));
  onClick("zoom-reset", () => chart.zoomBy(0));
  new ResizeObserver(() => chart.draw()).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => chart.draw());
  choose(chart.cursor);
}

onView(async (view) => {
  if (view !== "map" || isLoaded) return;
  isLoaded = true;
  explore(new Chart(canvas, await rules.ask("openings", atlas)));
});
