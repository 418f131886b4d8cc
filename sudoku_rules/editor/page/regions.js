// Paints the labels of regions, and the marks of any other grid of clues.

import { byId, goToField, onSubmit } from "./dom.js";

export class Regions {
  #file;
  #selection;
  #grids = [];
  /** The label that the page last proposed. One that the user has typed over it stays until it is used. */
  #proposed = "";

  constructor(file, selection) {
    this.#file = file;
    this.#selection = selection;
    onSubmit(byId("regions"), () => this.use());
    byId("erase").onclick = () => this.#paint("");
    byId("grid").addEventListener("change", () => this.#propose());
    selection.addEventListener("moved", () => this.#showLabelHere());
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
    this.#showLabelHere();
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

  get #grid() {
    return this.#grids.find(({ name }) => name === byId("grid").value);
  }

  /** A picture has borders in place of labels, so this tells which one to paint with. */
  #showLabelHere() {
    const cell = this.#selection.cursorName;
    const group = this.#groupOf(cell);
    const mark = group.map((each) => this.#grid?.marks[each]).find(Boolean);
    const subject = group.length > 1 ? `The group of ${cell}` : cell;
    byId("label-here").textContent = `${subject} has ${mark ?? "nothing in this grid"}.`;
  }

  /** Returns the cells that share one mark of the grid with a cell, as those of a cage share its sum. */
  #groupOf(cell) {
    const labels = this.#grids.find(({ name }) => name === this.#grid?.map)?.marks ?? {};
    return cell in labels ? Object.keys(labels).filter((each) => labels[each] === labels[cell]) : [cell];
  }

  #propose() {
    this.#proposed = this.#grid.unused_label;
    byId("label").value = this.#proposed;
    this.#showLabelHere();
  }

  async #paint(label) {
    if (await this.#file.change("paint", { grid: byId("grid").value, cells: this.#selection.names, label })) {
      this.#proposed = byId("label").value;
      this.#selection.clear();
      byId("board").focus();
    }
  }
}
