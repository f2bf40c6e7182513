// Keeps the page current: by the stream when it works, and by polling when it does not.
import { emit, one, room } from "./page.js";
import { receive, version } from "./regions.js";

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
    receive(data, picture);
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
    if (healthy) return;
    const reply = await fetch(`${room.dataset.poll}?have=${version}`, {
      headers: { "HX-Request": "true" },
      signal: AbortSignal.timeout(8000),
    });
    if (reply.status === 200) receive(await reply.text());
    report(reply.ok);
  } catch {
    report(healthy);
  } finally {
    nextPoll = null;
    if (!healthy) schedulePoll();
  }
}

function report(connected) {
  const words = connected ? "" : "Connection lost. Your seat is safe, and we keep trying.";
  if (one("#link").textContent !== words) one("#link").textContent = words;
}

tabs.onmessage = ({ data }) => {
  if (newerTabs.add(data).size >= MOST_STREAMS) disconnect();
};
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", lost);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
addEventListener("focus", () => stream || connect());

room.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { status, responseText } = detail.xhr;
  if (detail.target !== room) return;
  detail.shouldSwap = false;
  if (responseText.startsWith('<data id="stamp"')) {
    detail.isError = false;
    receive(responseText);
  } else if (status >= 400) {
    const plain = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    emit("trouble", plain ? responseText : "The site did not answer. Try again in a moment.");
  }
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  room.addEventListener(failure, () => emit("trouble", "That may not have got through. Check the table, and try again."));
}

connect();
