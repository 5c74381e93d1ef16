// Walks a route one exit at a time, and stops as soon as a step does not end where it should.

import { explain } from "./dom.js";

export class Walker {
  #surveyor;
  #send;
  #report;
  #walks = 0;

  /**
   * @param {import("./surveyor.js").Surveyor} surveyor
   * @param {(line: string) => boolean} send
   * @param {(text: string) => void} report
   */
  constructor(surveyor, send, report) {
    this.#surveyor = surveyor;
    this.#send = send;
    this.#report = report;
  }

  stop() {
    this.#walks++;
  }

  /** @param {import("./atlas.js").Step[]} route */
  async walk(route) {
    const walk = ++this.#walks;
    try {
      let survey = await this.#surveyor.now();
      for (const { to } of route) {
        if (walk !== this.#walks) return;
        const exit = survey.exits?.find((way) => way.to === to);
        if (!exit || !this.#send(exit.name)) throw new Error("The walk stopped: that way is no longer there.");
        survey = await this.#surveyor.now();
        if (survey.room?.id !== to) throw new Error(`The walk stopped at “${exit.name}”.`);
      }
    } catch (error) {
      this.#report(explain(error));
    }
  }
}
