// Tab completion.

/** @typedef {{verbs: string[], nouns: string[]}} Words */

/**
 * The ways to finish a line. A name may have several words, so the longest ending that starts one wins.
 * @param {string} typed the text before the cursor
 * @param {Words} words verbs start a line; nouns stand anywhere else
 * @returns {{start: number, choices: string[]}} each choice replaces the text from start on
 */
export function complete(typed, { verbs, nouns }) {
  for (const { index: start } of typed.matchAll(/(?<=^|[\s=":*;])\S/g)) {
    const stem = typed.slice(start).toLowerCase();
    const known = start === 0 ? verbs : nouns;
    const choices = [...new Set(known.filter((word) => word.toLowerCase().startsWith(stem)))];
    if (choices.length > 0) return { start, choices };
  }
  return { start: typed.length, choices: [] };
}

/**
 * A name, and each of its endings that starts at a word: "brass bell" also answers to "bell".
 * @param {string} name
 */
export const endings = (name) => name.split(" ").map((_, i, words) => words.slice(i).join(" "));
