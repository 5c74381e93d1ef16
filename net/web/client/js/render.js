// From the server's messages to lines of the page.

import { commandButton, make } from "./dom.js";

/** @import { Span, TableMessage, TextMessage } from "./protocol.js" */

const ADDRESS = /\bhttps?:\/\/[^\s<>"“”]+/gi;
/** Text lined up with spaces or ruled with dashes was written for a terminal. */
const LINED_UP = /\S {3,}\S|^ {4}|[-=_*~#]{5}|[\u2500-\u259f]/m;

/** @param {TextMessage} message */
export function renderText(message) {
  const line = make("div", "line");
  for (const span of message.spans) line.append(renderSpan(span));
  if (message.pre) line.classList.add("pre");
  else if (message.channel) line.classList.add("speech");
  else if (message.spans[0]?.style?.includes("room") && message.spans.slice(1).every(isSmallPrint)) line.classList.add("title");
  else if (LINED_UP.test(line.textContent)) line.classList.add("spaced");
  if (message.channel === "page" || message.channel === "whisper") line.classList.add("aside-speech");
  if (message.spoken) {
    const seen = make("span", "");
    while (line.firstChild) seen.append(line.firstChild);
    seen.ariaHidden = "true";
    line.append(seen, make("span", "unseen-label", message.spoken));
  }
  return line;
}

/** @param {Span} span */
const isSmallPrint = (span) => span.style?.includes("quiet") || !span.text.trim();

/** @param {TableMessage} message */
export function renderTable({ columns, rows }) {
  const table = make("table", "");
  /** @param {number} column */
  const align = (column) => (columns[column]?.right ? "right" : "");
  if (columns.some((column) => column.title)) {
    table.createTHead().append(make("tr", "", ...columns.map((column, i) => make("th", align(i), column.title))));
  }
  const body = table.createTBody();
  for (const row of rows) body.append(make("tr", "", ...row.map((cell, i) => make("td", align(i), ...cell.map(renderSpan)))));
  return make("div", "line table", table);
}

/** @param {Span} span */
function renderSpan(span) {
  const className = span.style?.join(" ") ?? "";
  const command = span.send ?? span.fill;
  if (command) {
    const button = commandButton(span.send ? "send" : "fill", command, className, span.text);
    button.tabIndex = -1;
    return button;
  }
  const element = make("span", className, ...withLinks(span.text));
  if (span.decoration) element.ariaHidden = "true";
  return element;
}

/** @param {string} text */
function withLinks(text) {
  /** @type {(Node | string)[]} */
  const parts = [];
  let done = 0;
  for (const match of text.matchAll(ADDRESS)) {
    const address = withoutPunctuation(match[0]);
    const link = make("a", "", address);
    Object.assign(link, { href: address, target: "_blank", rel: "noopener noreferrer", tabIndex: -1 });
    parts.push(text.slice(done, match.index), link);
    done = match.index + address.length;
  }
  return [...parts, text.slice(done)];
}

/**
 * Leaves out what ends the sentence around an address.
 * @param {string} address
 */
function withoutPunctuation(address) {
  const closers = address.includes("(") ? ".,;:!?'’]" : ".,;:!?'’])";
  let end = address.length;
  while (closers.includes(address.charAt(end - 1))) end--;
  return address.slice(0, end);
}

/**
 * A line as plain text, for searches and logs.
 * @param {Element} line
 */
export function plainText(line) {
  if (line.classList.contains("table")) {
    return [...line.querySelectorAll("tr")].map((row) => [...row.cells].map((cell) => cell.textContent).join("\t")).join("\n");
  }
  const shown = line.lastElementChild?.classList.contains("unseen-label") ? line.firstElementChild : line;
  return (line.classList.contains("echo") ? "> " : "") + shown?.textContent;
}
