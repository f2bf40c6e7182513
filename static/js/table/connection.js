// Keeps the page current: by the stream when it works, and by polling when it does not.
import { say } from "../words.js";
import { on, one, room } from "./page.js";
import { version, who } from "./paced.js";

const FIRST_WORD = 3000; // a proxy that buffers the stream looks connected, and says nothing
const SILENCE = 12000; // two missed heartbeats
const POLL = 1500;
const POLL_HIDDEN = 5000;
const MOST_STREAMS = 3; // browsers allow six connections to a host, across all tabs

let stream = null;
let healthy = false;
let watchdog, retry, nextPoll;
let failures = 0;

const tabs = new BroadcastChannel("streams");
const newerTabs = new Set();
const me = Math.random();

function connect() {
  disconnect();
  if (document.hidden) return;
  const picture = new Map();
  stream = new EventSource(room.dataset.stream);
  stream.onmessage = ({ data }) => {
    alive();
    htmx.trigger(room, "paced:message", { html: data, picture });
  };
  stream.addEventListener("ping", alive);
  stream.onerror = lost;
  watchdog = setTimeout(lost, FIRST_WORD);
  newerTabs.clear();
  tabs.postMessage(me);
}

function disconnect() {
  stream?.close();
  stream = null;
  healthy = false;
  room.dataset.link = "polling";
  clearTimeout(watchdog);
  clearTimeout(retry);
  schedulePoll();
}

function alive() {
  healthy = true;
  failures = 0;
  room.dataset.link = "stream";
  report(true);
  clearTimeout(watchdog);
  watchdog = setTimeout(lost, SILENCE);
}

function lost() {
  disconnect();
  retry = setTimeout(connect, Math.min(1000 * 2 ** failures++, 15000) * (0.5 + Math.random()));
}

function schedulePoll() {
  nextPoll ??= setTimeout(poll, document.hidden ? POLL_HIDDEN : POLL);
}

async function poll() {
  try {
    if (!healthy) report(await ask());
  } catch {
    report(healthy);
  } finally {
    nextPoll = null;
    if (!healthy) schedulePoll();
  }
}

async function ask() {
  const reply = await fetch(`${room.dataset.poll}${room.dataset.poll.includes("?") ? "&" : "?"}have=${version}&who=${who}`, {
    headers: { "HX-Request": "true" },
    signal: AbortSignal.timeout(8000),
  });
  if (reply.status === 200) htmx.trigger(room, "paced:message", { html: await reply.text() });
  return reply.ok;
}

function report(connected) {
  const words = connected ? "" : say("lost");
  if (one("#link").textContent !== words) one("#link").textContent = words;
}

tabs.onmessage = ({ data }) => {
  if (newerTabs.add(data).size >= MOST_STREAMS) disconnect();
};
new BroadcastChannel("pages").onmessage = () => ask().catch(() => {});
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", lost);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
addEventListener("focus", () => stream || connect());

// A reply knows this browser by its cookie as it is now, and the stream by what it was.
on("someone-else", () => stream && connect());

connect();
