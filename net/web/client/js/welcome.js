// The sign-in form. It types the same lines as a telnet player would.

import { byId, find, setText } from "./dom.js";

const SUBMIT_LABELS = { connect: "Enter the world", create: "Create and enter", apply: "Apply, then answer below" };

export class Welcome {
  #section = byId("welcome");
  #name = find("login-name", HTMLInputElement);
  #password = find("login-password", HTMLInputElement);
  #create = find("login-create", HTMLInputElement);
  #apply = find("login-apply", HTMLInputElement);
  #problem = byId("login-problem");
  #session;
  #awaitingAnswer = false;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
    byId("login-modes").addEventListener("change", () => this.#showMode());
    byId("login-guest").addEventListener("click", () => this.#send("connect guest"));
    byId("login").addEventListener("submit", (event) => {
      event.preventDefault();
      session.remember = find("login-remember", HTMLInputElement).checked;
      this.#send(`${this.#verb} ${this.#name.value.trim()} ${this.#password.value}`);
      if (this.#apply.checked) byId("command").focus(); // where the staff's question is answered
    });
  }

  /** @param {boolean} shown */
  show(shown) {
    if (shown !== this.#section.hidden) return;
    this.#section.hidden = !shown;
    this.#password.value = "";
    this.#problem.textContent = "";
    this.#awaitingAnswer = false;
    find("login", HTMLFormElement).reset();
    this.#showMode();
    if (shown && matchMedia("(pointer: fine)").matches) this.#name.focus();
  }

  /** @param {import("./protocol.js").Survey} survey */
  update({ world, onlineCount, canCreate, canApply, guests }) {
    const company = onlineCount === 1 ? "One person is here now." : `${onlineCount} people are here now.`;
    setText(byId("welcome-title"), world);
    setText(byId("welcome-count"), `A shared world made of words.\n${onlineCount > 0 ? company : ""}`);
    byId("login-modes").hidden = !canCreate && !canApply;
    this.#offer(this.#create, canCreate);
    this.#offer(this.#apply, canApply);
    byId("login-guest").hidden = !guests;
  }

  /**
   * Repeats a refusal beside the form, where the person is looking.
   * @param {import("./protocol.js").TextMessage} message
   */
  hear({ spans }) {
    if (!this.#awaitingAnswer || !spans.some((span) => span.style?.includes("refusal"))) return;
    this.#awaitingAnswer = false;
    this.#problem.textContent = spans.map((span) => span.text).join("");
  }

  /** @param {string} line */
  #send(line) {
    this.#awaitingAnswer = this.#session.send(line);
    this.#problem.textContent = this.#awaitingAnswer ? "" : "The server cannot be reached. Try again in a moment.";
  }

  get #verb() {
    if (this.#apply.checked) return "apply";
    return this.#create.checked ? "create" : "connect";
  }

  /**
   * @param {HTMLInputElement} mode
   * @param {boolean} offered
   */
  #offer(mode, offered) {
    mode.parentElement?.toggleAttribute("hidden", !offered);
  }

  #showMode() {
    this.#password.autocomplete = this.#verb === "connect" ? "current-password" : "new-password";
    byId("login-submit").textContent = SUBMIT_LABELS[this.#verb];
  }
}
