// Takes the puzzle out of the page, as a picture or as a link.

import { element, notify } from "./dom.js";

export function download(svgText, fileName) {
  const href = URL.createObjectURL(new Blob([svgText], { type: "image/svg+xml" }));
  element("a", { href, download: `${fileName.replace(/\.[^.]*$/, "")}.svg` }).click();
  URL.revokeObjectURL(href);
}

export async function copyLink(revision) {
  let link;
  try {
    ({ link } = await revision.ask("link"));
  } catch (refusal) {
    notify(`No link: ${refusal.message}.`);
    return;
  }
  const field = element("input", { value: link, readOnly: true, ariaLabel: "The link to SudokuPad" });
  try {
    await navigator.clipboard.writeText(link);
    notify("The link is copied.", field);
  } catch {
    notify("The browser would not copy the link, so here it is.", field);
    field.select();
  }
}
