// The cells that the user has chosen, in order, by pointer or by keyboard.

import { byId } from "./dom.js";

const STEP_OF_KEY = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// A drag takes a cell only this near to its centre, so that it can pass diagonally between two others.
const DRAG_REACH = 0.42;

function nameOf({ row, column }) {
  return `r${row + 1}c${column + 1}`;
}

/**
 * It sends three events: `moved`, with the number of any rule whose mark was clicked; `typed`, with a key,
 * which is empty for Delete; and `entered`.
 */
export class Selection extends EventTarget {
  #picture;
  #cells = [];
  #cursor = { row: 0, column: 0 };
  #isDragging = false;
  /** A lone click only places the cursor, so an arrow then leaves its cell behind. */
  #isOneClick = false;

  constructor(picture) {
    super();
    this.#picture = picture;
    const board = byId("board");
    board.addEventListener("pointerdown", (event) => this.#press(event));
    board.addEventListener("pointermove", (event) => this.#drag(event));
    board.addEventListener("keydown", (event) => this.#key(event));
    addEventListener("pointerup", () => {
      this.#isDragging = false;
    });
  }

  /** The names of the selected cells, or else that of the cell at the cursor. */
  get names() {
    return this.#cells.length > 0 ? this.selectedNames : [this.cursorName];
  }

  get selectedNames() {
    return this.#cells.map(nameOf);
  }

  get cursorName() {
    return nameOf(this.#cursor);
  }

  clear() {
    this.#cells = [];
    this.redraw();
  }

  /** Shows the selection, less any cells that the board no longer has. */
  redraw() {
    this.#cells = this.#cells.filter((cell) => this.#isOnBoard(cell));
    if (!this.#isOnBoard(this.#cursor)) {
      this.#cursor = { row: 0, column: 0 };
    }
    this.#picture.drawSelection(this.#cells, this.#cursor);
    const selected = this.selectedNames.join(" ") || "nothing";
    byId("selection").textContent = `At ${this.cursorName}. Selected: ${selected}`;
  }

  #isOnBoard({ row, column }) {
    const [height, width] = this.#picture.shape;
    return row >= 0 && row < height && column >= 0 && column < width;
  }

  #isSelected(cell) {
    return this.selectedNames.includes(nameOf(cell));
  }

  #add(cell) {
    if (!this.#isSelected(cell)) {
      this.#cells.push(cell);
    }
  }

  #toggle(cell) {
    const others = this.#cells.filter((each) => nameOf(each) !== nameOf(cell));
    this.#cells = this.#isSelected(cell) ? others : [...others, cell];
  }

  #announce(name, detail) {
    this.redraw();
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  #press(event) {
    const place = this.#picture.placeOf(event);
    const isOnScrollBar = event.target === event.currentTarget;
    if (place === null || event.button !== 0 || isOnScrollBar) {
      return;
    }
    const rule = event.target.dataset.rule;
    const cell = { row: Math.floor(place.down), column: Math.floor(place.across) };
    if (!(event.shiftKey || event.ctrlKey || event.metaKey)) {
      this.#cells = [];
    }
    if (this.#isOnBoard(cell)) {
      this.#cursor = cell;
      this.#toggle(cell);
      this.#isDragging = true;
      this.#isOneClick = this.#cells.length === 1;
    }
    this.#announce("moved", rule === undefined ? null : Number(rule));
  }

  #drag(event) {
    if (!this.#isDragging) {
      return;
    }
    const { down, across } = this.#picture.placeOf(event);
    const cell = { row: Math.floor(down), column: Math.floor(across) };
    const isNearCentre = Math.hypot(down - cell.row - 0.5, across - cell.column - 0.5) < DRAG_REACH;
    if (!isNearCentre || !this.#isOnBoard(cell) || nameOf(cell) === this.cursorName) {
      return;
    }
    // A quick pointer jumps over cells.
    const start = this.#cursor;
    const stepCount = Math.max(Math.abs(cell.row - start.row), Math.abs(cell.column - start.column));
    for (let step = 1; step <= stepCount; step += 1) {
      const between = (from, to) => Math.round(from + ((to - from) * step) / stepCount);
      this.#dragTo({ row: between(start.row, cell.row), column: between(start.column, cell.column) });
    }
    this.#announce("moved", null);
  }

  #dragTo(cell) {
    if (nameOf(cell) === this.selectedNames.at(-2) && this.cursorName === this.selectedNames.at(-1)) {
      this.#cells.pop(); // it has gone back a step
    }
    this.#add(cell);
    this.#cursor = cell;
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    if (event.key in STEP_OF_KEY) {
      this.#step(STEP_OF_KEY[event.key], event.shiftKey);
    } else if (event.key === " ") {
      this.#toggle(this.#cursor);
      this.#isOneClick = false;
      this.#announce("moved", null);
    } else if (event.key === "Escape") {
      this.clear();
    } else if (event.key === "Enter") {
      this.#announce("entered");
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.#announce("typed", "");
    } else if ([...event.key].length === 1) {
      this.#announce("typed", event.key);
    } else {
      return;
    }
    event.preventDefault();
  }

  #step([down, right], isExtending) {
    const next = { row: this.#cursor.row + down, column: this.#cursor.column + right };
    if (!this.#isOnBoard(next)) {
      return;
    }
    if (isExtending) {
      this.#add(this.#cursor);
      this.#add(next);
    } else if (this.#isOneClick && this.#cells.length === 1) {
      this.#cells = [];
    }
    this.#isOneClick = false;
    this.#cursor = next;
    this.#announce("moved", null);
    this.#picture.scrollToCursor();
  }

  /** Returns the `names`, and lets go of them, so that the next key goes to the cursor. */
  take() {
    const names = this.names;
    this.clear();
    return names;
  }
}
