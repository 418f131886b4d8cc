// Says whether the puzzle has no solution, one or several.

import { asSentence, byId } from "./dom.js";

const HEADLINES = { none: "✗ No solution", unique: "✓ One solution", multiple: "Several solutions" };

export function showVerdict(words) {
  byId("verdict").textContent = words;
}

function noteOnCandidates(mostShown) {
  if (mostShown === null) {
    return "";
  }
  return mostShown > 0
    ? ` Only cells with up to ${mostShown} candidates show them.`
    : " There are too many candidates to show.";
}

/** Asks about a revision, and shows each answer as it comes. Returns the picture that goes with them, if any. */
export async function search(revision, hasDoubts) {
  showVerdict("Solving…");
  let headline = null;
  try {
    const { status, picture: solution } = await revision.ask("solve");
    headline = HEADLINES[status] + (hasDoubts ? ", as written and with doubts" : "");
    if (status === "none") {
      showVerdict(`${headline}. Looking for the clash…`);
      const { message, picture } = await revision.ask("clash");
      showVerdict(`${headline}: ${message}.`);
      return picture;
    }
    if (status === "unique") {
      showVerdict(`${headline}.`);
      return solution;
    }
    showVerdict(`${headline}. Finding the candidates…`);
    const { picture, open_cells: openCount, most_shown: mostShown } = await revision.ask("candidates");
    const limit = noteOnCandidates(mostShown);
    showVerdict(`${headline}. They differ in ${openCount} ${openCount === 1 ? "cell" : "cells"}.${limit}`);
    return picture;
  } catch (refusal) {
    if (!refusal.isOutdated) {
      showVerdict(`${headline ?? "Not known"}. ${asSentence(refusal.message)}`);
    }
    return null;
  }
}
