// Files to and from the player's device.

const LARGEST = 20_000_000;

/** @param {string} name @param {string} text */
export function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {File} file @returns {Promise<ArrayBuffer | Fault>} */
export async function bytesOf(file) {
  if (file.size > LARGEST)
    return { kind: "invalid", message: "it is far too large to be one of Boresight's" };
  return file.arrayBuffer().catch(() => ({ kind: "invalid", message: "it cannot be read" }));
}
