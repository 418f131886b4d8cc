// A board that the user tries against the rules. It is no part of the file.

import { asSentence, byId, element, goToField, onSubmit } from "./dom.js";
import { History } from "./history.js";

const WORDS_OF_STATUS = {
  solved: "✓ Solved.",
  incomplete: "Incomplete, and no rule is broken so far.",
  invalid: "✗ Invalid.",
};

export class Trial {
  #selection;
  #onPicture;
  #revision = null;
  #hasDoubts = false;
  #givens = "";
  #history = new History();
  #areSymbolsKeys = true;
  #hintRequest = new AbortController();
  #text = byId("trial-text");
  /** Each key is put on the board that the one before it left. */
  #queue = Promise.resolve();
  picture = null;

  constructor(selection, onPicture) {
    this.#selection = selection;
    this.#onPicture = onPicture;
    this.#text.addEventListener("beforeinput", () => {
      this.#history.record(this.#text.value, { isTyping: true });
    });
    this.#text.addEventListener("input", () => this.check());
    byId("ask-hint").onclick = () => this.#hint();
    byId("restart").onclick = () => {
      if (this.#text.value !== this.#givens) {
        this.#history.record(this.#text.value, { isTyping: false });
      }
      this.#text.value = this.#givens;
      this.check();
    };
    onSubmit(byId("trial-form"), () => {
      this.check(selection.take(), byId("trial-symbol").value);
      byId("board").focus();
    });
  }

  /** Takes up new rules. A board that is still the givens follows them. */
  offer(revision, { givens, are_symbols_keys: areSymbolsKeys }, hasDoubts) {
    this.#areSymbolsKeys = areSymbolsKeys;
    if (this.#text.value === this.#givens) {
      this.#text.value = givens;
    }
    if (givens !== this.#givens) {
      this.#history.clear(); // its boards are of another puzzle
    }
    this.#revision = revision;
    this.#givens = givens;
    this.#hasDoubts = hasDoubts;
    this.picture = null;
  }

  /** Takes back its verdict, as the rules are not known. */
  withdraw() {
    this.#revision = null;
    this.#say("No board can be tried while the picture is stale.");
  }

  check(cells = [], symbol = "") {
    this.#queue = this.#queue.then(() => this.#check(cells, symbol));
  }

  /** Takes a key from the board. If symbols may be longer than one key, it starts the field. */
  type(key) {
    if (key === "" || this.#areSymbolsKeys) {
      this.check(this.#selection.take(), key);
    } else {
      goToField(byId("trial-symbol"), key);
    }
  }

  /** Takes back the last move on the board, or with `isRedo` makes it again. */
  undo(isRedo) {
    this.#queue = this.#queue.then(() => {
      const board = this.#text.value;
      this.#text.value = isRedo ? this.#history.redo(board) : this.#history.undo(board);
    });
    this.check();
  }

  use() {
    goToField(byId("trial-symbol"));
  }

  async #check(cells, symbol) {
    const answer = await this.#ask("check", { cells, symbol });
    if (answer === null) {
      return;
    }
    if (cells.length > 0) {
      this.#history.record(this.#text.value, { isTyping: false });
      this.#text.value = answer.board;
    }
    const { status, violations } = answer.report;
    const caveat = this.#hasDoubts ? " The rules have doubts, and were taken as written." : "";
    this.#say(
      WORDS_OF_STATUS[status] + caveat,
      violations.map(({ message }) => message),
    );
    this.#show(answer.picture);
  }

  async #hint() {
    this.#say("Looking for a hint…");
    await this.#queue;
    // A browser has few connections, and saving must always find one.
    this.#hintRequest.abort();
    this.#hintRequest = new AbortController();
    const answer = await this.#ask("hint", {}, this.#hintRequest.signal);
    if (answer?.step === null) {
      this.#say("No step fills a cell: the board is full, or the puzzle has several solutions.");
    } else if (answer !== null) {
      const steps = [...(answer.step.after ?? []), answer.step];
      this.#say(
        "Hint:",
        steps.map(({ message }) => message),
      );
      this.#show(answer.picture);
    }
  }

  /** Returns the answer about the board, or null if there is none or the board has changed meanwhile. */
  async #ask(name, members, stop) {
    if (this.#revision === null) {
      this.withdraw();
      return null;
    }
    const board = this.#text.value;
    try {
      const answer = await this.#revision.ask(name, { ...members, board }, stop);
      return board === this.#text.value ? answer : null;
    } catch (refusal) {
      if (!refusal.isOutdated && board === this.#text.value) {
        this.#say(`${name === "hint" ? "No hint" : "Not checked"}. ${asSentence(refusal.message)}`);
        const isBoardAtFault = name === "check" && members.cells.length === 0;
        this.#show(isBoardAtFault ? null : this.picture);
      }
      return null;
    }
  }

  #say(headline, messages = []) {
    byId("trial-status").textContent = headline;
    byId("trial-messages").replaceChildren(...messages.map((message) => element("li", {}, message)));
  }

  #show(picture) {
    this.picture = picture;
    this.#onPicture();
  }
}
