// The rule file's text, with its line numbers and what was found on each line.

import { button, byId, element } from "./dom.js";

const SIGN_OF_FINDING = { mistake: "✗", doubt: "?" };
const SIGN_OF_ODDITY = "!";
const SIGN_OF_FOUND_LINE = "▶";

export class Source {
  #area = byId("text");
  #gutter = byId("gutter");
  #findings = [];
  #foundLine = null;

  constructor() {
    this.#area.addEventListener("scroll", () => this.#alignGutter());
    this.onInput(() => this.point(null));
  }

  get text() {
    return this.#area.value;
  }

  /** Replaces the text, and keeps the caret and the view near where they were. */
  set text(text) {
    const { selectionStart, scrollTop } = this.#area;
    this.#area.value = text;
    this.#area.readOnly = false;
    this.#area.setSelectionRange(selectionStart, selectionStart);
    this.#area.scrollTop = scrollTop;
    this.point(null);
  }

  get caret() {
    return this.#area.selectionStart;
  }

  /** Puts the caret at the end of what differs from an earlier text. */
  putCaretAfterChange(oldText) {
    const text = this.text;
    const shorter = Math.min(text.length, oldText.length);
    let head = 0;
    while (head < shorter && text[head] === oldText[head]) {
      head += 1;
    }
    let tail = 0;
    while (head + tail < shorter && text.at(-1 - tail) === oldText.at(-1 - tail)) {
      tail += 1;
    }
    this.#area.setSelectionRange(text.length - tail, text.length - tail);
  }

  onInput(listener) {
    this.#area.addEventListener("input", listener);
  }

  focus() {
    this.#area.focus();
  }

  /** Does some work that will replace the text. Keys that were typed meanwhile would be lost. */
  async whileLocked(work) {
    this.#area.readOnly = true;
    try {
      return await work();
    } finally {
      this.#area.readOnly = false;
    }
  }

  /** Lists some findings, and marks their lines. Each has a `file` only if it is in another. */
  showFindings(findings) {
    this.#findings = findings;
    const items = findings.map(({ finding, file, line, message }) => {
      const sign = SIGN_OF_FINDING[finding] ?? SIGN_OF_ODDITY;
      const words = ` ${sign} ${finding.replaceAll("_", " ")}: ${message}`;
      return element("li", {}, this.linkTo(file, line), words);
    });
    byId("findings").replaceChildren(...items);
    this.#drawGutter();
  }

  /** Returns a button that goes to a line, or just its place if that is in another file. */
  linkTo(file, line) {
    if (file !== null) {
      return line === null ? `In ${file}:` : `In ${file}, line ${line}:`;
    }
    return line === null ? "" : button(`Line ${line}`, () => this.#select(line));
  }

  /** Marks a line and scrolls to it, without taking the focus. */
  point(line) {
    this.#foundLine = line;
    this.#drawGutter();
    if (line !== null) {
      const lineHeight = Number.parseFloat(getComputedStyle(this.#area).lineHeight);
      this.#area.scrollTop = line * lineHeight - this.#area.clientHeight / 2;
    }
  }

  #select(line) {
    const lines = this.text.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
    this.#area.focus();
    this.#area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.point(line);
  }

  #drawGutter() {
    const signOfLine = new Map();
    for (const { finding, file, line } of this.#findings.toReversed()) {
      if (file === null) {
        signOfLine.set(line, SIGN_OF_FINDING[finding] ?? SIGN_OF_ODDITY);
      }
    }
    signOfLine.set(this.#foundLine, SIGN_OF_FOUND_LINE);
    const lineCount = this.text.split("\n").length;
    const width = String(lineCount).length;
    const numbers = Array.from({ length: lineCount }, (_, index) => index + 1);
    const lines = numbers.map(
      (number) => `${String(number).padStart(width)} ${signOfLine.get(number) ?? " "}`,
    );
    this.#gutter.textContent = lines.join("\n");
    this.#alignGutter();
  }

  #alignGutter() {
    this.#gutter.scrollTop = this.#area.scrollTop;
  }
}
