// Starts Python with the engine imported: from a snapshot of its memory if the device has one.
// Snapshots are not a stable part of Pyodide, so package.json pins it exactly.

import { RUNTIME, contents, download, script, serveToPyodide } from "./downloads.js";
import { keepSnapshot, keptSnapshot } from "./snapshot.js";

const HOME = "/home/pyodide";
const ARCHIVES = ["msgspec.zip", "boresight.zip"];

// Files are no part of Python's memory, so every start unpacks them.
const UNPACK = `
import zipfile

for name in ${JSON.stringify(ARCHIVES)}:
    with zipfile.ZipFile(name) as archive:
        archive.extractall()
`;

// The questions load what a first answer needs before a snapshot is taken, and prove one that is restored.
const PREPARE = `
from boresight.web.page import as_json, respond

as_json(respond("ask", b'{"ask": "units", "limit": 1}'))
as_json(respond("shot", b'{"firer": {"unit": "pz ivh"}, "target": {"unit": "t34/85"}, "range": 6}'))
None
`;

const RESPOND = "lambda name, body: as_json(respond(name, body.to_bytes()))";

/** @returns {Promise<(name: string, body: ArrayBuffer) => string>} */
export async function startPython() {
  const { id, extension, files: hashes } = await contents();
  const [{ loadPyodide }, { default: createModule }, snapshot, downloaded] = await Promise.all([
    script("pyodide.js"),
    script("pyodide.asm.js"),
    keptSnapshot(id),
    Promise.all(Object.entries(hashes).map(async ([name, hash]) => [name, await download(name, hash)])),
  ]);
  const files = Object.fromEntries(downloaded);
  serveToPyodide(files);

  /**
   * A snapshot holds pointers into msgspec's compiled code, but not the code. Linked before Python
   * starts, it lands at the same addresses every time.
   * @param {any} module Emscripten's
   */
  function link(module) {
    const path = `${HOME}/${extension}`;
    module.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    module.FS.writeFile(path, new Uint8Array(files["msgspec.wasm"]));
    module.loadDynamicLibrary(path, { global: false, nodelete: true }, {});
    // Pyodide asks for room for a snapshot by this setting, which its own build ignores.
    if (module.INITIAL_MEMORY > module.HEAP8.length) module.growMemory(module.INITIAL_MEMORY);
  }

  /** @param {object} options */
  async function load(options) {
    const python = await loadPyodide({
      indexURL: RUNTIME.href,
      createPyodideModule: (/** @type {any} */ settings) =>
        createModule(Object.assign(settings, { onRuntimeInitialized: () => link(settings) })),
      ...options,
    });
    for (const name of ARCHIVES) python.FS.writeFile(`${HOME}/${name}`, new Uint8Array(files[name]));
    python.runPython(UNPACK);
    python.runPython(PREPARE);
    return python;
  }

  if (snapshot) {
    try {
      return (await load({ _loadSnapshot: snapshot })).runPython(RESPOND);
    } catch (error) {
      console.warn("The snapshot is of no use:", error);
    }
  }
  const python = await load({ _makeSnapshot: true });
  // Taken before any question of the player's, so it holds nothing of theirs.
  keepSnapshot(id, () => python.makeMemorySnapshot());
  return python.runPython(RESPOND);
}
