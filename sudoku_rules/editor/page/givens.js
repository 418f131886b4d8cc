// Sets and clears givens.

import { byId, onSubmit } from "./dom.js";

export class Givens {
  #file;
  #selection;

  constructor(file, selection) {
    this.#file = file;
    this.#selection = selection;
    onSubmit(byId("givens"), () => this.#setFromForm(byId("given").value));
    byId("clear-given").onclick = () => this.#setFromForm("");
  }

  offer(symbolsOfLayers) {
    const note = symbolsOfLayers.length > 1 ? ", joined by a slash" : "";
    byId("symbols").textContent = symbolsOfLayers.join(", then ") + note;
  }

  type(symbol) {
    return this.#file.change("give", { cells: this.#selection.take(), symbol });
  }

  use() {
    byId("given").select();
    byId("given").focus();
  }

  async #setFromForm(symbol) {
    if (await this.type(symbol)) {
      byId("board").focus();
    }
  }
}
