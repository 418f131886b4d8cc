// Joins the parts of the page. None of them knows any rule: all that they show comes from the library.

import { Adding } from "./adding.js";
import { ClueList } from "./clues.js";
import { asSentence, byId, notify } from "./dom.js";
import { RuleFile } from "./file.js";
import { Givens } from "./givens.js";
import { Picture } from "./picture.js";
import { Regions } from "./regions.js";
import { Revision } from "./revision.js";
import { search, showVerdict } from "./search.js";
import { Selection } from "./selection.js";
import { copyLink, download } from "./sharing.js";
import { Source } from "./source.js";
import { Trial } from "./trial.js";

// A search waits for this long, so that none is started for each key of a word.
const SEARCH_DELAY_MS = 120;

const source = new Source();
const picture = new Picture();
const selection = new Selection(picture);
const file = new RuleFile(source, takeUp, loseTouch);
const clueList = new ClueList(file, source, selection);
const tools = {
  clues: new Adding(file, selection),
  givens: new Givens(file, selection),
  regions: new Regions(file, selection),
  trial: new Trial(selection, showPicture),
};

let revision = null;
/** The last puzzle that loaded, and whether the text has had mistakes since. */
let puzzle = null;
let isStale = false;
/** That puzzle's picture with its solution, its candidates or its clash, once those are known. */
let searchPicture = null;

function mode() {
  return document.querySelector("[name=mode]:checked").value;
}

function showPicture() {
  if (puzzle === null) {
    return;
  }
  const ofTheSearch = byId("show-search").checked ? searchPicture : null;
  picture.show((mode() === "trial" ? tools.trial.picture : ofTheSearch) ?? puzzle.picture);
}

/** Shows a new version of the file, and gives up all questions about the last. */
async function takeUp(saved) {
  revision?.abandon();
  const latest = new Revision(saved);
  revision = latest;
  showVerdict("Reading…");
  try {
    const view = await latest.ask("view");
    source.showFindings(view.findings);
    if (view.puzzle === null) {
      showStale("Not known, as the text has mistakes.");
      return;
    }
    showPuzzle(view.puzzle, view.findings.length > 0);
    await new Promise((resolve) => setTimeout(resolve, SEARCH_DELAY_MS));
    if (revision === latest) {
      await Promise.all([showSearch(view.findings.length > 0), showOddities(view.findings)]);
    }
  } catch (refusal) {
    if (!refusal.isOutdated) {
      showStale(`Not known. ${asSentence(refusal.message)}`);
    }
  }
}

function loseTouch() {
  revision?.abandon();
  showStale("Not known, as the page cannot read or save the file.");
}

function showStale(verdict) {
  clueList.offer([], null);
  isStale = true;
  picture.markStale(true);
  tools.trial.withdraw();
  showVerdict(verdict);
}

function showPuzzle(loaded, hasDoubts) {
  if (isStale) {
    notify(); // which may say that the text has mistakes
  }
  puzzle = loaded;
  isStale = false;
  searchPicture = null;
  picture.showPuzzle(puzzle);
  picture.markStale(false);
  tools.trial.offer(revision, puzzle, hasDoubts);
  selection.redraw();
  clueList.offer(puzzle.clues, revision.serialNumber);
  tools.clues.offer(puzzle.kinds);
  tools.givens.offer(puzzle.symbols, puzzle.are_symbols_keys);
  tools.regions.offer(puzzle.grids);
  if (mode() === "trial") {
    tools.trial.check();
  }
}

async function showSearch(hasDoubts) {
  if (puzzle.missing_clues.length > 0) {
    const names = puzzle.missing_clues.join(" and ");
    showVerdict(`Not known until you give the ${names} under clues. The Regions tool paints grids of clues.`);
    return;
  }
  const searched = revision;
  const found = await search(searched, hasDoubts);
  if (searched === revision) {
    searchPicture = found;
    showPicture();
  }
}

async function showOddities(doubts) {
  try {
    const { findings } = await revision.ask("lint");
    source.showFindings([...doubts, ...findings]);
  } catch (refusal) {
    if (!refusal.isOutdated) {
      source.showFindings([
        ...doubts,
        { finding: "not linted", file: null, line: null, message: refusal.message },
      ]);
    }
  }
}

function showMode() {
  for (const name of Object.keys(tools)) {
    byId(name).hidden = name !== mode();
  }
  notify();
  showPicture();
  if (mode() === "trial") {
    tools.trial.check();
  }
}

/** Undoes and redoes edits of the file, or moves on a tried board. Other fields have histories of their own. */
function undoByKeys(event) {
  const isInAnotherField = event.target.matches("input:not([type]), textarea:not(#text)");
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || isInAnotherField || (key !== "z" && key !== "y")) {
    return;
  }
  event.preventDefault();
  const isRedo = key === "y" || event.shiftKey;
  if (mode() === "trial" && event.target.id !== "text") {
    tools.trial.undo(isRedo);
  } else if (isRedo) {
    file.redo();
  } else {
    file.undo();
  }
}

function changeToolByKeys(event) {
  const step = { PageDown: 1, PageUp: -1 }[event.key];
  if (step !== undefined) {
    event.preventDefault();
    const choices = [...document.querySelectorAll("[name=mode]")];
    const position = choices.findIndex((choice) => choice.checked);
    choices.at((position + step) % choices.length).checked = true;
    showMode();
  }
}

byId("modes").addEventListener("change", showMode);
byId("show-search").addEventListener("change", showPicture);
byId("copy-link").onclick = () => copyLink(revision);
byId("download").onclick = () => {
  if (puzzle === null || isStale) {
    notify("Not downloaded: the picture is stale.");
  } else {
    download(puzzle.picture, file.name);
  }
};
selection.addEventListener("entered", () => tools[mode()].use());
selection.addEventListener("typed", ({ detail: key }) => tools[mode()].type?.(key));
addEventListener("keydown", undoByKeys);
byId("board").addEventListener("keydown", changeToolByKeys);
byId("tools").addEventListener("keydown", (event) => event.key === "Escape" && byId("board").focus());
