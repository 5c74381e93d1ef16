// Games' status: a panel for each of Char.Status, Char.Vitals and Game.NAME.

import { byId, make } from "./dom.js";

const MAX_PANELS = 8;
const MAX_FACTS = 40;
const MAX_CHARACTERS = 200;

export class StatusPanels {
  /** @type {Map<string, HTMLDetailsElement>} the least recently updated first */
  #panels = new Map();

  /** @param {string} name a GMCP name; a deeper one, such as Game.Shop.Stock, is detail rather than status */
  static shows(name) {
    return /^(?:Game\.[^.]+|Char\.Status|Char\.Vitals)$/.test(name);
  }

  /**
   * @param {string} name
   * @param {unknown} data the whole status; an empty object removes the panel
   */
  update(name, data) {
    const facts = new Map(Object.entries(typeof data === "object" ? (data ?? {}) : { value: data }).slice(0, MAX_FACTS));
    if (facts.size === 0) {
      this.#remove(name);
      return;
    }
    const panel = this.#panels.get(name) ?? this.#add(name);
    this.#panels.delete(name);
    this.#panels.set(name, panel);
    panel.lastElementChild?.replaceChildren(...renderFacts(facts));
  }

  clear() {
    for (const name of this.#panels.keys()) this.#remove(name);
  }

  /** @param {string} name */
  #add(name) {
    const [oldest] = this.#panels.keys();
    if (oldest && this.#panels.size >= MAX_PANELS) this.#remove(oldest);
    const heading = make("h2", "", inWords(name.slice(name.indexOf(".") + 1)));
    const panel = make("details", "panel", make("summary", "", heading), make("dl", "facts"));
    panel.open = true;
    byId("status").append(panel);
    return panel;
  }

  /** @param {string} name */
  #remove(name) {
    this.#panels.get(name)?.remove();
    this.#panels.delete(name);
  }
}

/**
 * A number with a maximum beside it (hp and maxhp, max_hp or hp_max) becomes one bar.
 * @param {Map<string, unknown>} facts
 */
function renderFacts(facts) {
  /** @type {Map<string, number>} */
  const maxima = new Map();
  for (const [key, value] of facts) {
    const bounded = key.replace(/^max_?|_?max$/i, "").toLowerCase();
    if (bounded === key.toLowerCase() || typeof value !== "number" || typeof facts.get(bounded) !== "number") continue;
    maxima.set(bounded, value);
    facts.delete(key);
  }
  return [...facts].flatMap(([key, value]) => {
    const cell = make("dd", "", describe(value).slice(0, MAX_CHARACTERS));
    const max = maxima.get(key);
    if (max !== undefined) {
      cell.prepend(Object.assign(make("progress", ""), { max, value, ariaHidden: "true" }));
      cell.append(` / ${describe(max)}`);
    }
    return [make("dt", "", inWords(key)), cell];
  });
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function describe(value) {
  if (typeof value === "number") return value.toLocaleString();
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(describe).join(", ");
  if (typeof value === "object") return Object.entries(value ?? {}).map(([key, inner]) => `${key} ${describe(inner)}`).join(", ");
  return String(value);
}

/** @param {string} key */
function inWords(key) {
  const words = key.slice(0, MAX_CHARACTERS).replaceAll("_", " ");
  return words.length <= 2 ? words.toUpperCase() : words.charAt(0).toUpperCase() + words.slice(1);
}
