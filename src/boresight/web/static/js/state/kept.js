// A value that survives a reload. A failed write leaves the stored copy whole and the new one in memory.

import { download } from "../core/files.js";
import { redraw } from "../core/redraw.js";
import { dismiss, notify } from "./notices.js";

/** What lies under this key, if it is JSON. @param {string} key @returns {any} */
export function storedAt(key) {
  try {
    return JSON.parse(localStorage.getItem(`boresight.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @template T */
export class Kept {
  #key;
  #name;
  #isSound;
  /** Stored text that could not be read. It is never written over unless the player says so. */
  #unread = "";

  /**
   * @param {string} key
   * @param {string} name what to call it in a message
   * @param {T} blank
   * @param {(value: any) => unknown} isSound
   */
  constructor(key, name, blank, isSound) {
    this.#key = `boresight.${key}`;
    this.#name = name;
    this.#isSound = isSound;
    this.value = blank;
    this.#load();
    // Another tab's changes are taken up at once, or this one's next write would undo them.
    addEventListener("storage", (event) => event.key === this.#key && this.#load());
  }

  /** Store `value`, or whatever has been done to the present one, and say whether it is stored. @param {T} [value] */
  save(value = this.value) {
    this.value = value;
    redraw();
    if (this.#unread) {
      this.#reportUnread();
      return false;
    }
    const text = JSON.stringify(value);
    try {
      localStorage.setItem(this.#key, text);
      dismiss(this.#key);
      return true;
    } catch {
      const warning = `Storage is full or blocked, so the latest change to ${this.#name} will not survive a reload.`;
      notify(this.#key, warning, ["Save as a file", () => download(`${this.#key}.json`, text)]);
      return false;
    }
  }

  #load() {
    let text = "";
    try {
      text = localStorage.getItem(this.#key) ?? "";
      if (!text) return;
      const value = JSON.parse(text);
      if (!this.#isSound(value)) throw new TypeError("not what was stored");
      [this.value, this.#unread] = [value, ""];
      redraw();
    } catch {
      this.#unread = text;
      if (text) this.#reportUnread();
    }
  }

  #reportUnread() {
    const discard = () => {
      this.#unread = "";
      this.save();
    };
    notify(
      this.#key,
      `The stored copy of ${this.#name} is damaged or from a later release. It is left as it is, so changes are not kept.`,
      ["Save it as a file", () => download(`${this.#key}.json`, this.#unread)],
      ["Discard it", discard],
    );
  }
}
