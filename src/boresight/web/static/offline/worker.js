// Runs the Python package under Pyodide, off the page's thread. tools/build_site.py supplies `runtime/`.

const RUNTIME = new URL("../runtime/", import.meta.url);

const GLUE = `
from boresight.web.page import as_json, respond

lambda name, body: as_json(respond(name, body.to_bytes()))
`;

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(new URL(name, RUNTIME));
  if (!response.ok) throw new Error(`${name} could not be loaded`);
  return response.arrayBuffer();
}

/** @returns {Promise<(name: string, body: ArrayBuffer) => string>} */
async function start() {
  /** @type {Promise<typeof import("pyodide")>} */
  const loader = import(new URL("pyodide.js", RUNTIME).href);
  const [python, ...archives] = await Promise.all([
    loader.then(({ loadPyodide }) => loadPyodide({ indexURL: RUNTIME.href })),
    fetched("msgspec.zip"),
    fetched("boresight.zip"),
  ]);
  for (const archive of archives) python.unpackArchive(archive, "zip");
  return python.runPython(GLUE);
}

const ready = start();

self.onmessage = async ({ data: { id, name, body } }) => {
  try {
    const respond = await ready;
    self.postMessage({ id, answer: respond(name, body) });
  } catch (error) {
    self.postMessage({ failure: String(error).trim().split("\n").pop() });
  }
};
