// The static build as an app: kept for use offline, and replaced whole when there is a new release.

import { started } from "../core/engine.js";
import { redraw } from "../core/redraw.js";
import { dismiss, notify } from "./notices.js";

export const offline = { ready: false };

export async function install() {
  const workers = navigator.serviceWorker;
  if (!workers) return notify("offline", "This page can work offline only if it is served over HTTPS.");
  let controlled = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    // Another release has taken over, perhaps from another tab, and this one's files are gone.
    if (controlled) location.reload();
    controlled = true;
  });
  // The engine's own download goes first; the copy for offline use then comes from the browser's cache.
  await started;
  await keep();
}

async function keep() {
  const workers = navigator.serviceWorker;
  dismiss("offline");
  try {
    watch(await workers.register("service-worker.js"));
  } catch {
    if (!workers.controller) return reportFailure();
  }
  offline.ready = await isWhole(await workers.ready);
  if (!offline.ready) return reportFailure();
  redraw();
  // Otherwise a browser short of space may clear the copy, and the game with it.
  navigator.storage?.persist?.().catch(() => {});
}

/** @param {ServiceWorkerRegistration} registration @returns {Promise<boolean>} */
function isWhole({ active }) {
  const { port1, port2 } = new MessageChannel();
  active?.postMessage("check", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

function reportFailure() {
  notify("offline", "The copy for use offline is not saved. It needs a signal, and room on the device.", [
    "Save it again",
    keep,
  ]);
}

/** @param {ServiceWorkerRegistration} registration */
function watch(registration) {
  const offer = () => {
    const { waiting, active } = registration;
    if (waiting && active)
      notify("release", "A new release is ready.", [
        "Switch to it",
        () => registration.waiting?.postMessage("take over"),
      ]);
  };
  const follow = () => {
    const worker = registration.installing;
    worker?.addEventListener("statechange", () => {
      if (worker.state === "redundant" && !registration.active) reportFailure();
      else offer();
    });
  };
  registration.addEventListener("updatefound", follow);
  follow();
  offer();
}
