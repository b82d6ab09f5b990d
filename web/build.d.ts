// Types for build.js, which `scripts/package.py` generates.

export const PROGRAM_BYTES: number;
export const MESSAGES: string[];
/** For each language code, the translations in the same order as `MESSAGES`. */
export const TRANSLATIONS: Record<string, string[] | undefined>;
