// The earlier and the later texts, for undo and redo.

// Keys that are typed within this time of one another are undone together.
const TYPING_PAUSE_MS = 800;
const MOST_STEPS = 500;

export class History {
  #earlier = [];
  #later = [];
  #lastTyped = -Infinity;

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get canRedo() {
    return this.#later.length > 0;
  }

  /** Keeps the text from before an edit. */
  record(oldText, { isTyping }) {
    const now = performance.now();
    const goesOnTyping = isTyping && now - this.#lastTyped < TYPING_PAUSE_MS;
    if (!goesOnTyping) {
      this.#earlier = [...this.#earlier.slice(1 - MOST_STEPS), oldText];
    }
    this.#later = [];
    this.#lastTyped = isTyping ? now : -Infinity;
  }

  /** Returns the text before this one, which is this one if there is none. */
  undo(text) {
    return this.#move(text, this.#earlier, this.#later);
  }

  redo(text) {
    return this.#move(text, this.#later, this.#earlier);
  }

  clear() {
    this.#earlier = [];
    this.#later = [];
    this.#lastTyped = -Infinity;
  }

  #move(text, from, to) {
    if (from.length === 0) {
      return text;
    }
    this.#lastTyped = -Infinity;
    to.push(text);
    return from.pop();
  }
}
