// Keeps the page's text and the file the same. The file is the only state, so every edit is saved at once.

import { asSentence, byId, notify } from "./dom.js";
import { History } from "./history.js";
import { ask, readFile } from "./server.js";

const POLL_MS = 400;
const BETWEEN_TEXTS = "\n# ----- and before that -----\n";

export class RuleFile {
  #source;
  #onRevision;
  #onTrouble;
  #isInTrouble = false;
  #history = new History();
  /** The file as the server last gave it. */
  #saved = null;
  /** The text before the latest key. */
  #lastText = "";
  /** The texts with the user's edits that another editor has saved over, the latest first. */
  #replacedTexts = [];
  /** Requests about the file go one after another, so each is based on the outcome of the last. */
  #queue = Promise.resolve();

  /**
   * `onRevision` gets the file whenever it, or one that it extends, has changed.
   * `onTrouble` is called when the page can no longer tell that its text is the file's.
   */
  constructor(source, onRevision, onTrouble) {
    this.#onTrouble = onTrouble;
    this.#source = source;
    this.#onRevision = onRevision;
    source.onInput(() => this.#typed());
    byId("undo").onclick = () => this.undo();
    byId("redo").onclick = () => this.redo();
    byId("refused-close").onclick = () => {
      byId("refused").hidden = true;
      source.focus();
    };
    byId("followed-show").onclick = () => {
      this.#setAside("Another editor has saved the file", this.#replacedTexts.join(BETWEEN_TEXTS));
      this.#forgetReplacedTexts();
    };
    byId("followed-close").onclick = () => {
      this.#forgetReplacedTexts();
      source.focus();
    };
    addEventListener("beforeunload", (event) => {
      if (this.#isUnsaved || !byId("refused").hidden || this.#replacedTexts.length > 0) {
        event.preventDefault();
      }
    });
    this.#poll();
  }

  get name() {
    return this.#saved.name;
  }

  get #isUnsaved() {
    return this.#saved !== null && this.#source.text !== this.#saved.text;
  }

  /** Has the server change the text, and returns whether it did. A refusal is shown. */
  change(name, members) {
    return this.#inTurn(async () => {
      await this.#save();
      if (this.#isUnsaved) {
        return false;
      }
      return this.#source.whileLocked(() => this.#applyChange(name, members));
    });
  }

  undo() {
    return this.#travel((text) => this.#history.undo(text));
  }

  redo() {
    return this.#travel((text) => this.#history.redo(text));
  }

  #travel(step) {
    return this.#inTurn(() => {
      const oldText = this.#source.text;
      this.#show(step(oldText));
      this.#source.putCaretAfterChange(oldText);
      this.#showState();
      return this.#save();
    });
  }

  #typed() {
    this.#history.record(this.#lastText, { isTyping: true });
    this.#lastText = this.#source.text;
    this.#showState();
    this.#inTurn(() => this.#save());
  }

  async #applyChange(name, members) {
    try {
      const file = await ask(name, { ...members, version: this.#saved.version });
      this.#history.record(this.#saved.text, { isTyping: false });
      this.#show(file.text);
      this.#adopt(file);
      notify();
      return true;
    } catch (refusal) {
      notify(`Not done: ${refusal.message}.`);
      return false;
    }
  }

  async #save() {
    if (!this.#isUnsaved) {
      return;
    }
    try {
      this.#adopt(await ask("save", { text: this.#source.text, version: this.#saved.version }));
    } catch (refusal) {
      if (!refusal.isOutdated) {
        throw refusal;
      }
      await this.#follow();
    }
  }

  async #poll() {
    await this.#inTurn(() => (this.#isUnsaved ? this.#save() : this.#follow()));
    setTimeout(() => this.#poll(), POLL_MS);
  }

  /** Takes up whatever another editor has saved. */
  async #follow() {
    const file = await readFile();
    if (file.version !== this.#saved?.version) {
      const oldText = this.#source.text;
      if (this.#isUnsaved) {
        this.#setAside("Your edit was refused, because another editor has saved the file since", oldText);
      } else if (this.#saved?.exists && !file.exists) {
        this.#setAside("The file has been removed", oldText);
      } else if (this.#history.canUndo) {
        this.#replacedTexts.unshift(oldText);
        byId("followed").hidden = false;
      }
      // Undoing would write an older text over the other editor's.
      this.#history.clear();
      this.#show(file.text);
    }
    this.#adopt(file);
  }

  #forgetReplacedTexts() {
    this.#replacedTexts = [];
    byId("followed").hidden = true;
  }

  #setAside(cause, text) {
    byId("refused-cause").textContent = `${cause}. The page shows the file as it is now. Your text was this:`;
    // Text that is still on show may not have been copied yet.
    const earlier = byId("refused").hidden ? "" : BETWEEN_TEXTS + byId("refused-text").value;
    byId("refused-text").value = text + earlier;
    byId("refused").hidden = false;
    // The user may be typing, and the next keys belong with those before them.
    byId("refused-text").focus();
    byId("refused-text").setSelectionRange(this.#source.caret, this.#source.caret);
  }

  #show(text) {
    this.#source.text = text;
    this.#lastText = text;
  }

  #adopt(file) {
    const isNew = file.serial_number !== this.#saved?.serial_number || this.#isInTrouble;
    this.#isInTrouble = false;
    this.#saved = file;
    byId("file-name").textContent = file.name;
    document.title = `${file.name} – sudoku-rules`;
    if (isNew) {
      this.#onRevision(file);
    }
  }

  /** Runs some work after all that was asked for before, and then says how the file stands. */
  #inTurn(work) {
    this.#queue = this.#queue.then(async () => {
      try {
        const outcome = await work();
        this.#showState();
        return outcome;
      } catch (refusal) {
        this.#isInTrouble = true;
        this.#onTrouble();
        this.#showState(refusal.message);
        return false;
      }
    });
    return this.#queue;
  }

  #showState(trouble) {
    let state = this.#saved?.exists ? "Saved." : "The first edit will create the file.";
    if (trouble) {
      state = this.#isUnsaved ? `NOT SAVED: ${trouble}` : asSentence(trouble);
    } else if (this.#isUnsaved) {
      state = "Saving…";
    }
    byId("saving").textContent = state;
    byId("saving").classList.toggle("trouble", trouble !== undefined);
    // A disabled button would drop the keyboard's focus.
    byId("undo").ariaDisabled = !this.#history.canUndo;
    byId("redo").ariaDisabled = !this.#history.canRedo;
  }
}
