// The form that adds an entry of any kind on the selected cells.

import { button, byId, element, goToField, onSubmit } from "./dom.js";

export class Adding {
  #file;
  #selection;
  #kinds = [];

  constructor(file, selection) {
    this.#file = file;
    this.#selection = selection;
    byId("kind").addEventListener("change", () => this.#showKeys());
    onSubmit(byId("add-form"), () => this.#add());
  }

  /** Offers the kinds of a puzzle. What the user has filled in stays, unless the kind itself has changed. */
  offer(kinds) {
    if (JSON.stringify(kinds) === JSON.stringify(this.#kinds)) {
      return;
    }
    const before = this.#kind;
    this.#kinds = kinds;
    const groups = Map.groupBy(kinds, (kind) => kind.group);
    const optgroups = [...groups].map(([label, members]) =>
      element("optgroup", { label }, ...members.map(({ keyword }) => new Option(keyword, keyword))),
    );
    byId("kind").replaceChildren(...optgroups);
    const isStillThere = kinds.some(({ keyword }) => keyword === before?.keyword);
    byId("kind").value = isStillThere ? before.keyword : "cage";
    if (JSON.stringify(this.#kind) !== JSON.stringify(before)) {
      this.#showKeys();
    }
  }

  /** Adds the entry, or goes to its first field if it has any to fill. */
  use() {
    const field = byId("keys").querySelector("input");
    if (field) {
      goToField(field);
    } else {
      this.#add();
    }
  }

  get #kind() {
    return this.#kinds.find(({ keyword }) => keyword === byId("kind").value);
  }

  #showKeys() {
    const { summary, keys } = this.#kind;
    byId("kind-summary").textContent = summary;
    const rowsOf = (isUsual) => keys.filter((key) => key.is_usual === isUsual).map((key) => this.#row(key));
    byId("keys").replaceChildren(...rowsOf(true));
    byId("more-keys").replaceChildren(...rowsOf(false));
  }

  #row({ name, is_required: isRequired, takes }) {
    const field = element("input", {
      name,
      autocomplete: "off",
      placeholder: isRequired ? "needed" : "optional",
    });
    const row = element("div", { className: "key" }, element("label", {}, name, field));
    if (takes === "cells" || takes === "groups") {
      row.append(button("Take selection", () => this.#takeSelection(field, takes === "groups")));
    }
    return row;
  }

  #takeSelection(field, isOneOfSeveral) {
    const cells = this.#selection.names.join(" ");
    field.value = isOneOfSeveral && field.value ? `${field.value}; ${cells}` : cells;
    this.#selection.clear();
  }

  async #add() {
    const keys = Object.fromEntries(new FormData(byId("add-form")));
    const members = { kind: byId("kind").value, cells: this.#selection.selectedNames, keys };
    if (await this.#file.change("add", members)) {
      this.#selection.clear();
      for (const row of byId("add-form").querySelectorAll(".key:has(button)")) {
        row.querySelector("input").value = ""; // its cells were this entry's alone
      }
      byId("board").focus();
    }
  }
}
