// One version of the file, about which the page asks until the next one comes.

import { ask, Refusal } from "./server.js";

export class Revision {
  #questions = new AbortController();

  constructor(version) {
    this.version = version;
  }

  /** Returns the server's answer. Once this is abandoned, it throws a Refusal that is outdated. */
  async ask(name, members = {}) {
    const answer = await ask(name, { ...members, version: this.version }, this.#questions.signal);
    if (this.#questions.signal.aborted) {
      throw new Refusal("the file has changed", true);
    }
    return answer;
  }

  abandon() {
    this.#questions.abort();
  }
}
