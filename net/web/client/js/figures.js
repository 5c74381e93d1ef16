// What a status panel says at each moment. Any script may have sent the data and the layout, so no part is trusted.

const MAX_ROWS = 40;
const MAX_CHARACTERS = 200;
const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/**
 * @typedef {object} Row
 * @property {string} label
 * @property {unknown} value as it was sent
 * @property {number | undefined} [max]
 * @property {boolean | undefined} [countdown] the value is in seconds, which run down if this is true
 * @property {{by: number, every: number, next: number} | undefined} [grows]
 */

/** @typedef {{title: string, rows: Row[], age: number}} Figures `age` is the seconds since the values were true */

/** @param {unknown} value */
const fields = (value) => new Map(typeof value === "object" && value ? Object.entries(value) : []);

/** @param {unknown} value */
const number = (value) => (typeof value === "number" && Number.isFinite(value) ? value : undefined);

/** @param {unknown} value */
const words = (value) => (typeof value === "string" && value.trim() ? value.slice(0, MAX_CHARACTERS) : undefined);

/**
 * @param {string} name a GMCP name
 * @param {unknown} data
 * @param {unknown} layout
 * @returns {Figures | undefined} nothing if the data is empty
 */
export function readFigures(name, data, layout) {
  const values = fields(typeof data === "object" ? data : { value: data });
  if (values.size === 0) return undefined;
  const given = fields(layout);
  const rows = given.get("rows");
  return {
    title: words(given.get("title")) ?? inWords(name.slice(name.indexOf(".") + 1)),
    rows: Array.isArray(rows) && rows.length > 0 ? rows.slice(0, MAX_ROWS).flatMap((row) => readRow(fields(row), values)) : plainRows(values),
    age: Math.max(0, number(given.get("age")) ?? 0),
  };
}

/**
 * @param {Map<string, unknown>} row
 * @param {Map<string, unknown>} values
 * @returns {Row[]}
 */
function readRow(row, values) {
  const [key, max, countdown] = [row.get("key"), row.get("max"), row.get("countdown")];
  if (typeof key !== "string" || !values.has(key)) return [];
  const growth = fields(row.get("grows"));
  const [by, every] = [number(growth.get("by")) ?? 0, number(growth.get("every")) ?? 0];
  return [{
    label: words(row.get("label")) ?? inWords(key),
    value: values.get(key),
    max: number(typeof max === "string" ? values.get(max) : max),
    countdown: typeof countdown === "boolean" ? countdown : undefined,
    grows: by > 0 && every > 0 ? { by, every, next: number(growth.get("next")) ?? every } : undefined,
  }];
}

/**
 * With no layout every key is a row, and a number with a maximum beside it (hp and maxhp, max_hp or hp_max) is one bar.
 * @param {Map<string, unknown>} all
 * @returns {Row[]}
 */
function plainRows(all) {
  const values = new Map([...all].slice(0, MAX_ROWS));
  /** @type {Map<string, number>} */
  const maxima = new Map();
  for (const [key, value] of values) {
    const bounded = key.replace(/^max_?|_?max$/i, "").toLowerCase();
    if (bounded === key.toLowerCase() || typeof value !== "number" || typeof values.get(bounded) !== "number") continue;
    maxima.set(bounded, value);
    values.delete(key);
  }
  return [...values].map(([key, value]) => ({ label: inWords(key), value, max: maxima.get(key) }));
}

/**
 * A row some seconds after its value was true.
 * @param {Row} row
 * @param {number} seconds
 * @returns {{text: string, value?: number, changesIn: number}} `changesIn` is in seconds, and Infinity for never
 */
export function rowAfter({ value, max, countdown, grows }, seconds) {
  if (typeof value !== "number") return { text: describe(value).slice(0, MAX_CHARACTERS), changesIn: Infinity };
  if (countdown !== undefined) {
    const left = Math.max(0, countdown ? value - seconds : value);
    return { text: duration(Math.ceil(left)), value: left, changesIn: countdown && left > 0 ? left % 1 || 1 : Infinity };
  }
  let [now, changesIn] = [value, Infinity];
  const most = max ?? Infinity;
  if (grows && value < most) {
    const rises = Math.max(0, 1 + Math.floor((seconds - grows.next) / grows.every));
    now = Math.min(most, value + rises * grows.by);
    if (now < most) changesIn = grows.next + rises * grows.every - seconds;
  }
  return { text: describe(now) + (max === undefined ? "" : ` / ${describe(max)}`), value: now, changesIn };
}

/** @param {number} seconds */
function duration(seconds) {
  const clock = [(seconds % DAY) / HOUR, (seconds % HOUR) / MINUTE, seconds % MINUTE].map((part) => String(Math.floor(part)).padStart(2, "0"));
  return (seconds >= DAY ? `${describe(Math.floor(seconds / DAY))}d ` : "") + clock.join(":");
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
  const spaced = key.slice(0, MAX_CHARACTERS).replaceAll("_", " ");
  return spaced.length <= 2 ? spaced.toUpperCase() : spaced.charAt(0).toUpperCase() + spaced.slice(1);
}
