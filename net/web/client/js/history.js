// The lines typed before, and the draft that was set aside to look at them.

import { tab } from "./storage.js";

const MAX_LINES = 500;

export class History {
  #lines = tab.get("history", /** @type {string[]} */ ([]));
  #at = this.#lines.length;
  #draft = "";

  /** @param {string[]} lines */
  add(lines) {
    for (const line of lines) {
      if (line.trim() && line !== this.#lines.at(-1)) this.#lines.push(line);
    }
    this.#lines = this.#lines.slice(-MAX_LINES);
    this.#at = this.#lines.length;
    tab.set("history", this.#lines);
  }

  clear() {
    this.#lines = [];
    this.add([]);
  }

  /**
   * @param {number} step -1 for older, 1 for newer
   * @param {string} shown what the input box holds now
   */
  move(step, shown) {
    if (this.#at === this.#lines.length) this.#draft = shown;
    this.#at = Math.max(0, Math.min(this.#at + step, this.#lines.length));
    return this.#lines[this.#at] ?? this.#draft;
  }
}
