// Types for build.js, which `scripts/package.py` generates.

/** The size of the WebAssembly file, for the progress bar and to detect an incomplete download. */
export const PROGRAM_BYTES: number;
/** The code of each language that has a catalogue of translations. */
export const LANGUAGES: string[];
