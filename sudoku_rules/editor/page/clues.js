// Lists the clues at the cursor, each with the way to its line and a button that deletes it.

import { button, byId, element } from "./dom.js";

export class ClueList {
  #file;
  #source;
  #selection;
  #clues = [];
  #serialNumber = null;

  constructor(file, source, selection) {
    this.#file = file;
    this.#source = source;
    this.#selection = selection;
    selection.addEventListener("moved", ({ detail: clickedRule }) => {
      const [first] = this.#list(clickedRule);
      source.point(first?.cells && first.file === null ? first.line : null);
    });
  }

  /** Takes the clues of one revision of the file. */
  offer(clues, serialNumber) {
    this.#clues = clues;
    this.#serialNumber = serialNumber;
    this.#list(null);
  }

  /** Shows and returns a rule that was clicked, then those on the cursor's cell, then those that hold everywhere. */
  #list(clickedRule) {
    const clicked = this.#clues.filter(({ rules }) => rules.includes(clickedRule));
    const here = this.#clues.filter(({ cells }) => cells?.includes(this.#selection.cursorName));
    const everywhere = this.#clues.filter(({ cells }) => cells === null);
    const clues = [...new Set([...clicked, ...here, ...everywhere])];
    byId("clue-list").replaceChildren(...clues.map((clue) => this.#item(clue)));
    return clues;
  }

  #item({ entry, name, words, file, line, can_delete: canDelete, deleted_count: count }) {
    const item = element("li", {}, this.#source.linkTo(file, line), " ");
    if (canDelete) {
      const label = count > 1 ? `Delete all ${count}` : "Delete";
      // After the first of two quick clicks, another clue's button is under the pointer.
      const deleter = button(label, (click) => click.detail <= 1 && this.#delete(entry));
      deleter.ariaLabel = count > 1 ? `${label} like ${name}` : `${label} ${name}`;
      item.append(deleter, " ");
    }
    item.append(element("b", {}, `${name}: `), words);
    return item;
  }

  async #delete(entry) {
    if (await this.#file.change("delete", { entry, serial_number: this.#serialNumber })) {
      byId("board").focus(); // the button is about to go
    }
  }
}
