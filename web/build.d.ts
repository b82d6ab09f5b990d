// `scripts/package.py` writes build.js.

export const PROGRAM_BYTES: number;
export const MESSAGES: string[];
/** By language, in the order of the messages. */
export const TRANSLATIONS: Record<string, string[] | undefined>;
