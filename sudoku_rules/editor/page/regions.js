// Paints the labels of regions, and the marks of any other grid of clues.

import { byId, goToField, onSubmit } from "./dom.js";

export class Regions {
  #file;
  #selection;
  #grids = [];
  /** The label that the page last proposed. One that the user has typed over it stays. */
  #proposed = "";

  constructor(file, selection) {
    this.#file = file;
    this.#selection = selection;
    onSubmit(byId("regions"), () => this.use());
    byId("erase").onclick = () => this.#paint("");
    byId("grid").addEventListener("change", () => this.#propose());
  }

  offer(grids) {
    const names = grids.map(({ name }) => name);
    if (names.join("\n") !== this.#grids.map(({ name }) => name).join("\n")) {
      byId("grid").replaceChildren(...names.map((name) => new Option(name, name)));
    }
    this.#grids = grids;
    if (byId("label").value === this.#proposed) {
      this.#propose();
    }
  }

  use() {
    if (byId("label").value === "") {
      goToField(byId("label"));
    } else {
      this.#paint(byId("label").value);
    }
  }

  /** Takes a key from the board. It starts a label, since a number may have more digits. */
  type(key) {
    if (key === "") {
      this.#paint("");
    } else {
      goToField(byId("label"), key);
    }
  }

  #propose() {
    this.#proposed = this.#grids.find(({ name }) => name === byId("grid").value).unused_label;
    byId("label").value = this.#proposed;
  }

  async #paint(label) {
    if (await this.#file.change("paint", { grid: byId("grid").value, cells: this.#selection.names, label })) {
      this.#selection.clear();
      byId("board").focus();
    }
  }
}
