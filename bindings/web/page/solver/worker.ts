/** Runs the library, away from the page's thread. */

import { initSync, Solver } from "../../generated/solver.js";
import { report } from "./checker.ts";
import type { FromWorker, RefusalKind, ToWorker } from "./protocol.ts";

/** A phone can spare this much. */
const MEMORY = 512 << 20;
const MILLISECONDS_BETWEEN_REPORTS = 200;

let solver: Solver | undefined;
let [steps, stepsBefore, reportedAt] = [0, 0, 0];

function send(message: FromWorker): void {
  postMessage(message);
}

function reportSteps(allSteps: number): void {
  steps = allSteps;
  if (performance.now() - reportedAt < MILLISECONDS_BETWEEN_REPORTS) return;
  reportedAt = performance.now();
  send({ steps: steps - stepsBefore });
}

addEventListener("message", ({ data: { module, checker, request, seconds } }: MessageEvent<ToWorker>) => {
  Object.assign(globalThis, {
    reportSteps,
    runChecker: (file: Uint8Array) => checker && report(checker, file),
  });
  [stepsBefore, reportedAt] = [steps, performance.now()];
  try {
    initSync({ module });
    solver ??= new Solver(MEMORY);
    send({ reply: typeof request === "string" ? solver.ask(request, seconds) : solver.verify(request) });
  } catch (error) {
    if (Array.isArray(error)) {
      const [kind, message] = error as [RefusalKind, string];
      send({ kind, message, isTrap: false });
    } else if (error instanceof WebAssembly.RuntimeError) {
      send({
        kind: "bug",
        message: `the solver ran out of memory, or has a bug (${error.message})`,
        isTrap: true,
      });
    } else {
      send({ kind: "memory", message: `the browser has no more room (${String(error)})`, isTrap: true });
    }
  }
});
