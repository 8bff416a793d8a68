/** Runs the proved checker. This is trusted code. */

interface Exports {
  memory: WebAssembly.Memory;
  room(bytes: number): number;
  check(): number;
}

/** Its report on `file`, or nothing at a trap. Each file gets a new instance, so that none can affect another. */
export function report(checker: WebAssembly.Module, file: Uint8Array): string | undefined {
  try {
    const { memory, room, check } = new WebAssembly.Instance(checker).exports as unknown as Exports;
    const from = (address: number) => new Uint8Array(memory.buffer, address >>> 0);
    from(room(file.length)).set(file);
    const text = from(check());
    return new TextDecoder().decode(text.subarray(0, text.indexOf(0)));
  } catch {
    return undefined;
  }
}
