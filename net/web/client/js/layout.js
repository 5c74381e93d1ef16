// Puts rooms on a grid, with the player's at 0,0.

/** @typedef {[x: number, y: number]} Cell */

/** @type {Map<string, Cell>} */
export const COMPASS = new Map([
  ["e", [1, 0]], ["w", [-1, 0]], ["n", [0, -1]], ["s", [0, 1]],
  ["ne", [1, -1]], ["sw", [-1, 1]], ["se", [1, 1]], ["nw", [-1, -1]],
]);
/** @type {Map<string, Cell>} */
const STAIRS = new Map([["u", [1, -1]], ["d", [-1, 1]]]);
/** How many cells a way may be stretched to get past rooms that are in its line. */
const MAX_STRETCH = 3;

export class Layout {
  /** @type {Map<number, Cell>} The last layout, which keeps rooms with no compass bearing where they were. */
  #previous = new Map();

  /**
   * @param {import("./atlas.js").Atlas} atlas
   * @param {number[]} nearby the rooms to place, the player's first
   */
  place(atlas, nearby) {
    const wanted = new Set(nearby);
    /** @type {Map<number, Cell>} */
    const cells = new Map();
    const taken = new Set();
    /** @type {{from: number, label: string, to: number}[]} */
    const ways = [];

    /** @type {(id: number, cell: Cell) => void} */
    const put = (id, cell) => {
      cells.set(id, cell);
      taken.add(String(cell));
      for (const [label, to] of atlas.room(id)?.ways ?? []) if (wanted.has(to)) ways.push({ from: id, label, to });
    };

    if (nearby[0] !== undefined) put(nearby[0], [0, 0]);
    while (ways.length > 0) {
      // Compass ways go first, so that other ways take only the cells that are left.
      const [way] = ways.splice(Math.max(0, ways.findIndex(({ label }) => COMPASS.has(label))), 1);
      if (!way || cells.has(way.to)) continue;
      const [x, y] = cells.get(way.from) ?? [0, 0];
      const free = this.#offsets(atlas, way).find(([dx, dy]) => !taken.has(String([x + dx, y + dy])));
      if (free) put(way.to, [x + free[0], y + free[1]]);
    }
    this.#previous = cells;
    return cells;
  }

  /**
   * Where the far room might lie from the near one, the best first.
   * @param {import("./atlas.js").Atlas} atlas
   * @param {{from: number, label: string, to: number}} way
   */
  #offsets(atlas, { from, label, to }) {
    const back = atlas.room(to)?.ways.find(([name, room]) => room === from && COMPASS.has(name));
    const bearing = COMPASS.get(label) ?? (back && scale(COMPASS.get(back[0]) ?? [0, 0], -1));
    const [near, far] = [this.#previous.get(from), this.#previous.get(to)];
    const stairs = STAIRS.get(label);
    const lengths = Array.from({ length: MAX_STRETCH }, (_, i) => i + 1);

    /** @type {Cell[]} */
    const offsets = bearing ? lengths.map((length) => scale(bearing, length)) : [];
    if (near && far) offsets.push([far[0] - near[0], far[1] - near[1]]);
    if (stairs) offsets.push(stairs);
    return offsets.concat(lengths.flatMap((length) => [...COMPASS.values()].map((cell) => scale(cell, length))));
  }
}

/** @type {(cell: Cell, factor: number) => Cell} */
const scale = ([x, y], factor) => [x * factor, y * factor];
