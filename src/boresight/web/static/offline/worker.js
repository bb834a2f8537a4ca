// Runs the Python package under Pyodide, off the page's thread.

import { startPython } from "./python.js";

const ready = startPython();
// A failure is reported in answer to a question, and may come before the first.
ready.catch(() => {});

self.onmessage = async ({ data: { id, name, body } }) => {
  try {
    const respond = await ready;
    self.postMessage({ id, answer: respond(name, body) });
  } catch (error) {
    const text = error instanceof Error ? error.message : String(error);
    self.postMessage({ failure: text.trim().split("\n").pop() });
  }
};
