// The build turns these files into text.
declare module "*.atlas" {
  const text: string;
  export default text;
}
declare module "*.yaml" {
  const text: string;
  export default text;
}
declare module "*.txt" {
  const text: string;
  export default text;
}
declare module "*.gz" {
  const base64: string;
  export default base64;
}
declare module "*.css";

// The build makes this one from solver.rs.
declare module "*/generated/solver.js" {
  export function initSync(options: { module: BufferSource | WebAssembly.Module }): void;
  export class Solver {
    constructor(memory: number);
    ask(request: string, seconds?: number | null): string;
    verify(file: Uint8Array): string;
  }
}
