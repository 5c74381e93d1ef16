// The rooms that a player has seen, and the ways between them.

import { device } from "./storage.js";

/** @typedef {{name: string, ways: [label: string, to: number][]}} Room */
/** @typedef {{label: string, to: number}} Step */

const MAX_ROOMS = 2_000;
const SAVE_DELAY_MS = 1_000;

export class Atlas {
  /** @type {number | undefined} */
  current;
  #key = "";
  /** @type {Map<number, Room>} the least recently seen first */
  #rooms;
  #saveTimer = 0;

  /** @param {string} player */
  constructor(player) {
    this.rename(player);
    this.#rooms = new Map(device.get(this.#key, []));
  }

  /** @param {string} player */
  rename(player) {
    this.#key = `map/${player.toLowerCase()}`;
  }

  /** @param {number} id */
  room(id) {
    return this.#rooms.get(id);
  }

  /** @param {import("./protocol.js").RoomInfo} info */
  enter({ num, name, exits, specialExits }) {
    this.current = num;
    this.#rooms.delete(num);
    this.#rooms.set(num, { name, ways: [...Object.entries(exits), ...Object.entries(specialExits)] });
    const [oldest] = this.#rooms.keys();
    if (oldest !== undefined && this.#rooms.size > MAX_ROOMS) this.#rooms.delete(oldest);
    if (this.#saveTimer) return;
    this.#saveTimer = setTimeout(this.#save, SAVE_DELAY_MS);
    globalThis.addEventListener?.("pagehide", this.#save);
  }

  #save = () => {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = 0;
    globalThis.removeEventListener?.("pagehide", this.#save);
    device.set(this.#key, [...this.#rooms]);
  };

  /**
   * The shortest known route to each of the nearest rooms, nearest first.
   * @param {number} limit
   */
  routes(limit) {
    /** @type {Map<number, Step[]>} */
    const routes = new Map(this.current === undefined ? [] : [[this.current, []]]);
    for (const [id, route] of routes) {
      for (const [label, to] of this.room(id)?.ways ?? []) {
        if (!routes.has(to) && routes.size < limit) routes.set(to, [...route, { label, to }]);
      }
    }
    return routes;
  }
}
