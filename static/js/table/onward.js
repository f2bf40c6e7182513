// Takes a page on to the club's next game, once the podium has had its time.
import { on, one } from "./page.js";

const PODIUM = 6000;
let podiumAt = one(".ceremony") ? performance.now() : null;
let timer;

on("shown", () => (podiumAt ??= one(".ceremony") ? performance.now() : null));

export function goSoon(go) {
  timer ??= setTimeout(go, podiumAt === null ? 0 : podiumAt + PODIUM - performance.now());
}

export function stay() {
  clearTimeout(timer);
  timer = null;
}

addEventListener("pagehide", stay);
