// The files that tools/build_site.py puts in `runtime/`, each fetched whole or not at all.

export const RUNTIME = new URL("../runtime/", import.meta.url);

/** @typedef {{ id: string, extension: string, files: Record<string, string> }} Contents */

/** @param {string} name @returns {never} */
function cut(name) {
  throw new Error(`${name} did not download whole. Check your signal`);
}

/** @param {string} name @param {string} [integrity] */
export async function download(name, integrity) {
  try {
    const response = await fetch(new URL(name, RUNTIME), { cache: "no-cache", integrity });
    return response.ok ? await response.arrayBuffer() : cut(name);
  } catch {
    return cut(name);
  }
}

/** @param {string} name */
export function script(name) {
  return import(new URL(name, RUNTIME).href).catch(() => cut(name));
}

/** @returns {Promise<Contents>} */
export async function contents() {
  return JSON.parse(new TextDecoder().decode(await download("contents.json")));
}

/**
 * Pyodide waits for ever if one of its own downloads fails, so its `fetch` is given files that have come.
 * @param {Record<string, ArrayBuffer>} files
 */
export function serveToPyodide(files) {
  self.fetch = async (address) => {
    const name = String(address).slice(RUNTIME.href.length);
    const headers = { "Content-Type": name.endsWith(".wasm") ? "application/wasm" : "" };
    return new Response(files[name] ?? cut(name), { headers });
  };
}
