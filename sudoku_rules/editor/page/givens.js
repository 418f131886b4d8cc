// Sets and clears givens.

import { byId, goToField, onSubmit } from "./dom.js";

export class Givens {
  #file;
  #selection;
  #areSymbolsKeys = true;

  constructor(file, selection) {
    this.#file = file;
    this.#selection = selection;
    onSubmit(byId("givens"), () => this.#setFromForm(byId("given").value));
    byId("clear-given").onclick = () => this.#setFromForm("");
  }

  offer(symbolsOfLayers, areSymbolsKeys) {
    this.#areSymbolsKeys = areSymbolsKeys;
    const note = symbolsOfLayers.length > 1 ? ", joined by a slash" : "";
    byId("symbols").textContent = symbolsOfLayers.join(", then ") + note;
  }

  /** Takes a key from the board. If symbols may be longer than one key, it starts the field. */
  type(key) {
    if (key === "" || this.#areSymbolsKeys) {
      this.#set(key);
    } else {
      goToField(byId("given"), key);
    }
  }

  #set(symbol) {
    return this.#file.change("give", { cells: this.#selection.take(), symbol });
  }

  use() {
    goToField(byId("given"));
  }

  async #setFromForm(symbol) {
    if (await this.#set(symbol)) {
      byId("board").focus();
    }
  }
}
