import js from "@eslint/js";
import globals from "globals";

const miniquadNames = "canvas gl importObject wasm_memory wasm_exports animation_frame_timeout load miniquad_add_plugin";
const miniquadGlobals = Object.fromEntries(miniquadNames.split(" ").map((name) => [name, "readonly"]));

export default [
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...miniquadGlobals } } },
  { files: ["tests/*"], languageOptions: { globals: globals.node } },
];
