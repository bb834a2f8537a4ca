// Keeps one picture of Python's memory on the device. It only saves time, so no failure here is an error.

import { RUNTIME } from "./downloads.js";

const CACHE = `boresight-snapshot ${RUNTIME}`;

/** @param {string} id names the runtime that the picture is of */
export async function keptSnapshot(id) {
  try {
    const response = await caches.match(new URL(id, RUNTIME), { cacheName: CACHE });
    return await response?.arrayBuffer();
  } catch {
    return undefined;
  }
}

/** @param {string} id @param {() => Uint8Array<ArrayBuffer>} take */
export async function keepSnapshot(id, take) {
  try {
    const response = new Response(take());
    await caches.delete(CACHE);
    await (await caches.open(CACHE)).put(new URL(id, RUNTIME), response);
  } catch (error) {
    console.warn("The next start will be slow:", error);
  }
}
