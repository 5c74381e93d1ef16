// The command line.

import { complete } from "./completion.js";
import { byId, find } from "./dom.js";
import { History } from "./history.js";
import { tab } from "./storage.js";

/**
 * @typedef {object} PromptHost
 * @property {(line: string, secret?: boolean) => boolean} send
 * @property {(line: string) => boolean} mayKeep whether a line is free of passwords
 * @property {() => import("./completion.js").Words} words
 * @property {(pages: number) => void} turn
 */

export class Prompt {
  #input = find("command", HTMLTextAreaElement);
  #secret = find("secret", HTMLInputElement);
  #history = new History();
  #host;
  /** @type {{start: number, choices: string[], next: number} | undefined} */
  #cycle;
  #escaped = false;

  /** @param {PromptHost} host */
  constructor(host) {
    this.#host = host;
    this.#input.value = tab.get("draft", "");
    this.#input.addEventListener("keydown", (event) => this.#key(event));
    this.#input.addEventListener("input", () => this.#changed());
    this.#input.addEventListener("pointerdown", () => (this.#cycle = undefined));
    byId("prompt").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
  }

  focus() {
    (this.#secret.hidden ? this.#input : this.#secret).focus();
  }

  /** @param {string} text */
  fill(text) {
    this.#set(text);
    this.focus();
  }

  /** @param {string} text */
  hint(text) {
    byId("hint").textContent = text;
  }

  /** Leaves nothing for the next person who uses the tab. */
  forget() {
    this.#history.clear();
  }

  /** @param {string | null} question what is asked, or null to show typing again */
  askSecret(question) {
    const asking = question !== null;
    if (asking !== this.#secret.hidden) return;
    this.#secret.hidden = !asking;
    this.#input.hidden = asking;
    this.#secret.value = "";
    this.#secret.placeholder = question ?? "";
    this.focus();
  }

  #submit() {
    this.focus();
    if (!this.#secret.hidden) {
      this.#host.send(this.#secret.value, true);
      this.#secret.value = "";
      return;
    }
    const lines = this.#input.value.replace(/\n$/, "").split("\n");
    const refused = lines.findIndex((line) => !this.#host.send(line));
    const unsent = refused < 0 ? [] : lines.splice(refused);
    this.#history.add(lines.filter(this.#host.mayKeep));
    this.#set(unsent.join("\n"));
    if (unsent.length > 0) this.hint("Not sent: there is no connection yet. Press Enter again once it is back.");
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.isComposing || event.key === "Shift") return;
    const escaped = this.#escaped;
    this.#escaped = event.key === "Escape";
    if (event.key !== "Tab") this.#cycle = undefined;
    if (event.shiftKey || event.ctrlKey || event.altKey || event.metaKey) return;
    const { value, selectionStart } = this.#input;
    const [before, after] = [value.slice(0, selectionStart), value.slice(selectionStart)];

    if (event.key === "Enter") this.#submit();
    else if (event.key === "Tab" && value && !escaped) this.#complete(before);
    else if (event.key === "ArrowUp" && !before.includes("\n")) this.#set(this.#history.move(-1, value));
    else if (event.key === "ArrowDown" && !after.includes("\n")) this.#set(this.#history.move(1, value));
    else if (event.key === "PageUp") this.#host.turn(-1);
    else if (event.key === "PageDown") this.#host.turn(1);
    else return;
    event.preventDefault();
  }

  /** @param {string} typed */
  #complete(typed) {
    const cycle = this.#cycle ?? { ...complete(typed, this.#host.words()), next: 0 };
    const choice = cycle.choices[cycle.next++ % cycle.choices.length];
    if (choice === undefined) {
      this.hint("Nothing starts like that. Esc, then Tab, moves on.");
      return;
    }
    this.#input.setRangeText(choice, cycle.start, typed.length, "end");
    this.#changed();
    this.#cycle = cycle;
    if (cycle.choices.length > 1) this.hint(cycle.choices.join("  ·  "));
  }

  /** @param {string} text */
  #set(text) {
    this.#input.value = text;
    this.#changed();
  }

  #changed() {
    const lines = this.#input.value.replace(/\n$/, "").split("\n");
    tab.set("draft", lines.every(this.#host.mayKeep) ? this.#input.value : null);
    this.hint(lines.length > 1 ? `Enter sends these ${lines.length} lines, in order.` : "");
    this.#input.style.height = "";
    if (this.#input.value) this.#input.style.height = `${this.#input.scrollHeight}px`;
  }
}
