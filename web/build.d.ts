// Types for build.js, which `scripts/package.py` generates.

export const PROGRAM_BYTES: number;
/** The code of each language that has a catalogue. */
export const LANGUAGES: string[];
