// Copying the shot for the opponent. Python writes the line, and leaves the secrets out of it.

import { changed, flat } from "../../core/fields.js";
import { redraw } from "../../core/redraw.js";
import { button } from "../../parts/basics.js";
import { address, linkTo } from "../../state/address.js";
import { notify } from "../../state/notices.js";

let copied = "";

/** @param {Line} line */
function withLink({ text, question }) {
  if (!question) return text;
  const fields = changed(flat(question), { rolls: address.situation.rolls ?? "" });
  return `${text} ${new URL(linkTo("shot", fields), location.href)}`;
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    copied = text;
    redraw();
  } catch {
    // A page served over plain HTTP to a phone has no clipboard.
    notify("copy", `Copy this by hand: ${text}`);
  }
}

/** @param {Line} line @param {boolean} fresh */
export function copyButton(line, fresh) {
  const text = withLink(line);
  return button(copied === text ? "Copied ✓" : "Copy for opponent", () => fresh && copy(text), {
    id: "copy",
    "aria-live": "polite",
  });
}
