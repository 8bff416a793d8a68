/** The page's side of a worker. */

import packedSolver from "../../generated/solver.gz";
import source from "../../generated/worker.txt";
import { make } from "../dom.ts";
import type { FromWorker, RefusalKind, Topics, ToWorker, Verification } from "./protocol.ts";

export class Refusal extends Error {
  constructor(
    readonly kind: RefusalKind,
    message: string,
  ) {
    super(message);
  }
}

async function compile(packed: string): Promise<WebAssembly.Module> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

const compiled = compile(packedSolver);

/** `checker.js` sets it. A page that is opened from a disk may load a script, but no other file. */
declare const packedChecker: string;
let compiledChecker: Promise<WebAssembly.Module> | undefined;

function loadChecker(): Promise<WebAssembly.Module> {
  compiledChecker ??= new Promise((resolve, reject) => {
    const tag = document.head.appendChild(make("script", { src: "checker.js" }));
    tag.addEventListener("load", () => resolve(compile(packedChecker)));
    tag.addEventListener("error", () => {
      compiledChecker = undefined;
      reject(new Refusal("bug", "checker.js could not be loaded"));
    });
  });
  return compiledChecker;
}

const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

interface Waiting {
  resolve: (reply: string) => void;
  reject: (refusal: Refusal) => void;
}

/** Answers in the order that it is asked. */
export class Solver {
  onSteps: (steps: number) => void = () => {};
  private worker: Worker | undefined;
  private readonly waiting: Waiting[] = [];

  /** Only one that `verifies` can be asked for verified answers. */
  constructor(public verifies = false) {}

  /** Rejects with a `Refusal`. */
  ask<Topic extends keyof Topics>(
    topic: Topic,
    request: Topics[Topic][0],
    seconds?: number,
  ): Promise<Topics[Topic][1]> {
    return this.send(JSON.stringify({ [topic]: request }), seconds);
  }

  /** It has no time limit, since only the end of its worker can stop the proved checker. */
  verify(certificate: Uint8Array): Promise<Verification> {
    return this.send(certificate, undefined);
  }

  private async send<Reply>(request: ToWorker["request"], seconds: number | undefined): Promise<Reply> {
    this.worker ??= this.start();
    const { worker } = this;
    const reply = new Promise<string>((resolve, reject) => this.waiting.push({ resolve, reject }));
    Promise.all([compiled, this.verifies ? loadChecker() : undefined]).then(
      ([module, checker]) => worker.postMessage({ module, checker, request, seconds } satisfies ToWorker),
      (error) =>
        this.end(
          error instanceof Refusal
            ? error
            : new Refusal("bug", `this browser cannot run the solver (${error})`),
        ),
    );
    return JSON.parse(await reply);
  }

  /** A busy worker reads no message, so it is ended. An idle one keeps what it has learnt. */
  cancel(): void {
    if (this.waiting.length > 0) this.end(new Refusal("cancelled", "cancelled"));
  }

  private end(refusal: Refusal): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(refusal);
  }

  private start(): Worker {
    const worker = new Worker(script);
    worker.addEventListener("error", () =>
      this.end(new Refusal("bug", "this browser cannot start the solver")),
    );
    worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
      if (worker !== this.worker) return;
      if ("steps" in data) this.onSteps(data.steps);
      else if ("reply" in data) this.waiting.shift()?.resolve(data.reply);
      else if (data.isTrap) this.end(new Refusal(data.kind, data.message));
      else this.waiting.shift()?.reject(new Refusal(data.kind, data.message));
    });
    return worker;
  }
}

/** For what needs no search, so that it never waits behind one. */
export const rules = new Solver();
