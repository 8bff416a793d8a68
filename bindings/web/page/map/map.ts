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
  const read = (cell: Cell): void => {
    chart.pointAt(cell);
    [stonesField.valueAsNumber, cardsField.valueAsNumber] = [chart.cursor.stones, chart.cursor.cards];
    describe(chart);
  };
  const play = (): void => {
    const { stones, cards } = chart.cursor;
    deal({ position: [`${stones} 1..${cards} 1..${cards}`], after: [] });
  };
  followGestures(canvas, chart, read, play);

  canvas.addEventListener("keydown", (event) => {
    const [{ stones, cards }, stride] = [chart.cursor, event.shiftKey ? 10 : 1];
    const actions: Record<string, () => void> = {
      ArrowLeft: () => read({ stones: stones - stride, cards }),
      ArrowRight: () => read({ stones: stones + stride, cards }),
      ArrowUp: () => read({ stones, cards: cards + stride }),
      ArrowDown: () => read({ stones, cards: cards - stride }),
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
    if (form.checkValidity()) read({ stones: stonesField.valueAsNumber, cards: cardsField.valueAsNumber });
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    play();
  });
  onClick("zoom-in", () => chart.zoomBy(2));
  onClick("zoom-out", () => chart.zoomBy(1 / 2));
  onClick("zoom-reset", () => chart.zoomBy(0));
  new ResizeObserver(() => chart.draw()).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => chart.draw());
  read(chart.cursor);
}

onView(async (view) => {
  if (view !== "map" || isLoaded) return;
  isLoaded = true;
  explore(new Chart(canvas, await rules.ask("openings", atlas)));
});
