// One version of the file, about which the page asks until the next one comes.

import { ask, Refusal } from "./server.js";

export class Revision {
  #questions = new AbortController();

  constructor(file) {
    this.version = file.version;
    this.serialNumber = file.serial_number;
  }

  /** Returns the server's answer. Once this is abandoned, or `stop` signals, it throws an outdated Refusal. */
  async ask(name, members = {}, stop = this.#questions.signal) {
    const signal = AbortSignal.any([this.#questions.signal, stop]);
    const answer = await ask(name, { ...members, version: this.version }, signal);
    if (signal.aborted) {
      throw new Refusal("the file has changed", true);
    }
    return answer;
  }

  abandon() {
    this.#questions.abort();
  }
}
