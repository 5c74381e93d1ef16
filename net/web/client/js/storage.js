// What the browser remembers. Storage may be full or forbidden, and the page works without it.

class Shelf {
  #area;

  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.#area = area;
  }

  /**
   * @template T
   * @param {string} key
   * @param {T} fallback
   * @returns {T}
   */
  get(key, fallback) {
    try {
      return JSON.parse(window[this.#area].getItem(`muckle/${key}`) ?? "null") ?? fallback;
    } catch {
      return fallback;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value null removes it
   * @returns {boolean} whether it was kept
   */
  set(key, value) {
    try {
      if (value === null) window[this.#area].removeItem(`muckle/${key}`);
      else window[this.#area].setItem(`muckle/${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}

/** Lasts until the person clears it. */
export const device = new Shelf("localStorage");
/** Lasts through reloads, until the tab closes. */
export const tab = new Shelf("sessionStorage");
