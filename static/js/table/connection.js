// Keeps the page current: by the stream when it works, and by polling when it does not.
import { isAtTheDoor, reloadUnlessTyping } from "../door.js";
import { write } from "../text.js";
import { say } from "../words.js";
import { unabridger } from "./abridged.js";
import { on, one, room } from "./page.js";
import { awaited, reloadIfBehind, version, who } from "./paced.js";

const FIRST_WORD = 3000; // a proxy that buffers the stream looks connected, and says nothing
const SILENCE = 12000; // two missed heartbeats
const AT_ONCE = 300; // for the stream to bring what a post's reply has left to it
const POLL = 1500;
const POLL_HIDDEN = 5000;
const ANSWER = 8000;
const HOLD = 10000; // for which the server keeps a poll that waits
const MOST_STREAMS = 3; // browsers allow six connections to a host, across all tabs

let stream = null;
let healthy = false;
let watchdog, retry, nextPoll;
let failures = 0;
let held; // ends the poll that is waiting
let throttled = false; // this address has too many connections open
let crowded = false; // newer tabs have the connections

const tabs = new BroadcastChannel("streams");
const newerTabs = new Set();
const me = Math.random();

function connect() {
  disconnect();
  if (document.hidden) return held?.abort();
  const picture = new Map();
  const unabridged = unabridger();
  const had = version;
  crowded = false;
  stream = new EventSource(room.dataset.stream);
  stream.onmessage = ({ data }) => {
    alive();
    reloadIfBehind(data, had);
    htmx.trigger(room, "paced:message", { html: unabridged(data), picture });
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
  held?.abort();
  room.dataset.link = "stream";
  report(true);
  clearTimeout(watchdog);
  watchdog = setTimeout(lost, SILENCE);
}

function lost() {
  disconnect();
  retry = setTimeout(connect, Math.min(1000 * 2 ** failures++, 15000) * (0.5 + Math.random()));
}

function schedulePoll(wait = document.hidden ? POLL_HIDDEN : POLL) {
  nextPoll ??= setTimeout(poll, wait);
}

// A poll that waits for news takes up a connection, as a stream does.
async function poll() {
  const [waits, began] = [!document.hidden && !crowded && !throttled, performance.now()];
  let atOnce = false;
  try {
    const status = healthy ? 204 : await ask(waits);
    throttled = status === 429;
    report(status < 300 || throttled);
    // A quick 204 is from a server that holds no poll, or is stopping.
    atOnce = waits && (status === 200 || (status === 204 && performance.now() - began > POLL));
  } catch (error) {
    if (error.name !== "AbortError") report(healthy);
  }
  nextPoll = null;
  if (!healthy) schedulePoll(atOnce ? 0 : undefined);
}

async function ask(waits) {
  const address = new URL(room.dataset.poll, location);
  const had = version;
  const query = { have: had, who, ...(waits && { wait: 1 }), ...(awaited.size && { awaits: 1 }) };
  for (const pair of Object.entries(query)) address.searchParams.set(...pair);
  const request = new AbortController();
  if (waits) held = request;
  const timer = setTimeout(() => {
    request.abort();
    report(healthy);
  }, ANSWER + (waits ? HOLD : 0));
  try {
    const reply = await fetch(address, { headers: { "HX-Request": "true" }, signal: request.signal });
    if (reply.status === 200) {
      const html = await reply.text();
      if (!html.startsWith('<data id="stamp"')) throw new Error("This is not the site, but a Wi-Fi portal or the like");
      reloadIfBehind(html, had);
      htmx.trigger(room, "paced:message", { html });
    }
    if (reply.headers.get("X-Refusal") === "no_table") location.reload(); // which says so
    if (isAtTheDoor(reply.headers.get("X-Refusal"))) reloadUnlessTyping();
    return reply.status;
  } finally {
    clearTimeout(timer);
  }
}

function report(connected) {
  write(one("#link"), connected ? "" : say("lost"));
}

tabs.onmessage = ({ data }) => {
  crowded = newerTabs.add(data).size >= MOST_STREAMS;
  if (!crowded) return;
  disconnect();
  held?.abort();
};
new BroadcastChannel("pages").onmessage = () => ask(false).catch(() => {});
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", lost);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
addEventListener("focus", () => stream || connect());

// A reply knows this browser by its cookie as it is now, and the stream by what it was.
on("someone-else", () => stream && connect());

// A woken phone's stream can look alive and bring nothing.
on("promised", (promised) => {
  setTimeout(() => {
    if (version >= promised) return;
    ask(false).catch(() => {});
    if (stream) connect();
  }, AT_ONCE);
});

connect();
