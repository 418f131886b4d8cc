// Shows one of the library's SVGs, with the selection on top of it.

import { byId, svgElement } from "./dom.js";

// A small board is not blown up further than this.
const LARGEST_SCALE = 1.5;
const INSET = 3;
// This much of a cell is kept in view below the board.
const FOOT = 0.3;

export class Picture {
  #frame = byId("board");
  #svg = null;
  #svgText = null;
  #overlay = svgElement("g", { class: "overlay" });
  /** The side of a cell, and the part of the picture that must be in view, in the SVG's units. */
  #cellSize = 1;
  #extent = { width: 1, height: 1 };
  /** The board's rows and columns. */
  shape = [0, 0];

  constructor() {
    byId("zoom").addEventListener("change", () => this.#fit());
    new ResizeObserver(() => this.#fit()).observe(this.#frame);
  }

  /** Shows a new puzzle. Its picture sets the scale of all that follow, so that the cells stay in place. */
  showPuzzle({ picture, shape, scale }) {
    this.shape = shape;
    this.#cellSize = scale;
    this.show(picture);
    const { y, width } = this.#svg.viewBox.baseVal;
    this.#extent = { width, height: (shape[0] + FOOT) * scale - y };
    this.#fit();
  }

  show(svgText) {
    if (svgText === this.#svgText) {
      return;
    }
    this.#svgText = svgText;
    const parsed = new DOMParser().parseFromString(svgText, "image/svg+xml");
    this.#svg = document.adoptNode(parsed.documentElement);
    this.#svg.append(this.#overlay);
    this.#fit();
    this.#frame.replaceChildren(this.#svg);
  }

  markStale(isStale) {
    this.#frame.classList.toggle("stale", isStale);
    byId("stale").hidden = !isStale || this.#svg === null;
  }

  /** Returns where a pointer is, in cells from the board's top left corner, or null if there is no board. */
  placeOf(event) {
    if (this.#svg === null) {
      return null;
    }
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.#svg.getScreenCTM().inverse(),
    );
    return { down: point.y / this.#cellSize, across: point.x / this.#cellSize };
  }

  /** Frames and numbers the selected cells, and shows the cursor. */
  drawSelection(cells, cursor) {
    const shapes = cells.flatMap((cell, index) => {
      const corner = { x: (cell.column + 1) * this.#cellSize - 5, y: (cell.row + 1) * this.#cellSize - 6 };
      return [
        this.#square(cell, "selected"),
        svgElement("text", { ...corner, class: "order" }, `${index + 1}`),
      ];
    });
    this.#overlay.replaceChildren(...shapes, this.#square(cursor, "cursor"));
  }

  scrollToCursor() {
    this.#overlay.lastChild.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #square({ row, column }, role) {
    const side = this.#cellSize - 2 * INSET;
    const corner = { x: column * this.#cellSize + INSET, y: row * this.#cellSize + INSET };
    return svgElement("rect", { ...corner, width: side, height: side, class: role });
  }

  /** Makes the board as large as fits. The words below it may need scrolling. */
  #fit() {
    if (this.#svg === null) {
      return;
    }
    const { width, height } = this.#svg.viewBox.baseVal;
    const { clientWidth, clientHeight } = this.#frame;
    const fitting = Math.min(clientWidth / this.#extent.width, clientHeight / this.#extent.height);
    const scale = Math.min(fitting, LARGEST_SCALE) * Number(byId("zoom").value);
    this.#svg.setAttribute("width", Math.floor(width * scale));
    this.#svg.setAttribute("height", Math.floor(height * scale));
  }
}
