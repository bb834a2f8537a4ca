// The one way to Python: over HTTP when served, or in a Pyodide worker in the static build.

import { redraw } from "./redraw.js";

export const inBrowser = document.documentElement.dataset.engine === "pyodide";
export const engine = { starting: inBrowser };

/** @type {Map<number, (answer: any) => void>} */
const waiting = new Map();
let calls = 0;
/** @type {Worker | null} */
let worker = null;

/** Settles once Pyodide has started, or has failed to. */
export const started = inBrowser ? call("ask", { ask: "units", limit: 1 }) : Promise.resolve();

/**
 * Never rejects: a failure is an answer with an `error`.
 * @param {string} name `ask`, or one of the page's own calls
 * @param {object | ArrayBuffer} question an object, or the bytes of a file
 * @returns {Promise<any>}
 */
export function call(name, question) {
  const body =
    question instanceof ArrayBuffer ? question : new TextEncoder().encode(JSON.stringify(question)).buffer;
  return inBrowser ? askWorker(name, body) : askServer(name, body);
}

/** @param {string} message */
function unreachable(message) {
  return { error: { kind: "unreachable", message } };
}

/** @param {string} name @param {ArrayBuffer} body */
async function askServer(name, body) {
  try {
    const response = await fetch(name === "ask" ? "api/v1/ask" : `page/${name}`, { method: "POST", body });
    return await response.json();
  } catch {
    return unreachable("The server does not answer. Is boresight serve still running?");
  }
}

/** @param {string} name @param {ArrayBuffer} body */
function askWorker(name, body) {
  worker ??= startWorker();
  const id = ++calls;
  worker.postMessage({ id, name, body });
  return new Promise((resolve) => waiting.set(id, resolve));
}

function startWorker() {
  const fresh = new Worker("offline/worker.js", { type: "module" });
  engine.starting = true;
  fresh.onerror = () => abandon("its files could not be loaded");
  fresh.onmessage = ({ data }) => {
    if (data.failure) return abandon(data.failure);
    engine.starting = false;
    waiting.get(data.id)?.(JSON.parse(data.answer));
    waiting.delete(data.id);
    redraw();
  };
  return fresh;
}

/** The next call starts a new worker. @param {string} reason */
function abandon(reason) {
  worker?.terminate();
  worker = null;
  engine.starting = false;
  for (const resolve of waiting.values()) resolve(unreachable(`The engine stopped: ${reason}.`));
  waiting.clear();
  redraw();
}
