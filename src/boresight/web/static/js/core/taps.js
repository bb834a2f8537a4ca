// The second half of a double tap lands on whatever has replaced the pad, and would enter a roll that nobody made.

const QUIET_MS = 400;
const root = document.documentElement;

addEventListener(
  "click",
  (event) => {
    // A key makes a click with no `detail`, and is never a slip of the thumb.
    if (!event.detail || !(event.target instanceof Element)) return;
    if ("cooling" in root.dataset) {
      event.stopPropagation();
      event.preventDefault();
    } else if (event.target.closest("[data-once] button")) {
      root.dataset.cooling = "";
      setTimeout(() => delete root.dataset.cooling, QUIET_MS);
    }
  },
  { capture: true },
);
