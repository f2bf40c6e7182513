// Keeps a big screen from going to sleep. Where that takes a tap, a button asks for one.
import { playBlankVideo } from "./blank-video.js";
import { say } from "./words.js";

const button = document.body.appendChild(document.createElement("button"));
Object.assign(button, { type: "button", className: "button button--small stay-awake", textContent: say("stayAwake"), hidden: true });
let lock;

// A browser lets go of the lock whenever the page is hidden. Safari grants the first only after a tap.
async function holdLock() {
  if (!lock || lock.released) lock = await navigator.wakeLock?.request("screen");
}

async function stayAwake() {
  if (document.hidden) return;
  const attempt = navigator.wakeLock ? holdLock() : playBlankVideo(); // plain HTTP has no lock
  button.hidden = await attempt.then(() => true, () => false);
}

for (const name of ["visibilitychange", "click", "touchend", "keydown"]) document.addEventListener(name, stayAwake);
stayAwake();
