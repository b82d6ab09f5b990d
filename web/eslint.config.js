import js from "@eslint/js";
import globals from "globals";

const miniquad = "canvas gl importObject wasm_memory wasm_exports animation_frame_timeout load miniquad_add_plugin";

export default [
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...Object.fromEntries(miniquad.split(" ").map((name) => [name, "readonly"])) } } },
  { files: ["tests/*"], languageOptions: { globals: globals.node } },
];
