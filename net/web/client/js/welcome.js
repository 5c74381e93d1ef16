// The sign-in form. It types the same lines as a telnet player would.

import { byId, find, setText } from "./dom.js";

export class Welcome {
  #section = byId("welcome");
  #name = find("login-name", HTMLInputElement);
  #password = find("login-password", HTMLInputElement);
  #create = find("login-create", HTMLInputElement);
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
      this.#send(`${this.#create.checked ? "create" : "connect"} ${this.#name.value.trim()} ${this.#password.value}`);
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
  update({ world, onlineCount, canCreate, guests }) {
    const company = onlineCount === 1 ? "One person is here now." : `${onlineCount} people are here now.`;
    setText(byId("welcome-title"), world);
    setText(byId("welcome-count"), `A shared world made of words.\n${onlineCount > 0 ? company : ""}`);
    byId("login-modes").hidden = !canCreate;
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

  #showMode() {
    this.#password.autocomplete = this.#create.checked ? "new-password" : "current-password";
    byId("login-submit").textContent = this.#create.checked ? "Create and enter" : "Enter the world";
  }
}
