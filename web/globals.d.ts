// The globals that miniquad's gl.js defines, and the browser APIs that TypeScript has no types for.

declare const canvas: HTMLCanvasElement;
declare const gl: WebGLRenderingContext;
declare const animation_frame_timeout: number;
declare const importObject: { env: Record<string, Function> };
declare const wasm_memory: WebAssembly.Memory;
declare const wasm_exports: Record<string, (...values: (number | boolean | undefined)[]) => number>;
declare function load(address: string): void;
declare function miniquad_add_plugin(plugin: object): void;

interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
  audioSession?: { type: string };
}
