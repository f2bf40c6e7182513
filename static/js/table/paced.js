// The "paced" htmx extension. It swaps the server's regions in the order of their versions: cards
// first, and what gives the result away after them. It takes the replies to htmx's own requests,
// and a "paced:message" event for what comes by stream or poll.
import { hold } from "../guard.js";
import { say } from "../words.js";
import { deal, restAfterCards } from "./dealing.js";
import { all, emit, one, pause, room } from "./page.js";

const NOTES = new Set(["error", "toast", "hint"]);
const AT_ONCE = new Set(["feed", "talk", "leave"]); // these give no result away
const onFelt = ({ id }) => id === "dealer" || id.startsWith("seat-");
const differs = ({ id, dataset }) => document.getElementById(id).dataset.sig !== dataset.sig;
const plannedFor = (region) => one(".pad--plan", region)?.elements.decision.value;
const changesPlan = (region) => plannedFor(region) && plannedFor(region) === plannedFor(room);
const isAwaited = (region) => !!one("[data-awaited]", region);

export let version = Number(room.dataset.version);
export let who = room.dataset.who;
export const awaited = new Set(all("[data-sig]").filter(isAwaited).map(({ id }) => id)); // the solver has yet to answer
const waiting = new Map();
const latest = new Map(all("[data-sig]").map(({ id, dataset }) => [id, dataset.sig])); // shown, or about to be
const askedAt = new WeakMap();
let showing = false;

// A stream sends only what differs from its last message, which may be older than what a post's
// reply has put on the page. So each stream passes a `picture`, in which its messages add up.
// A reply has only what differs from the version that the page had when it `asked`. If the page has
// moved on since, the stream that moved it will bring the rest.
function receive(html, streamPicture, asked = version) {
  const picture = streamPicture ?? new Map();
  const message = new DOMParser().parseFromString(html, "text/html");
  const stamp = one("#stamp", message);
  // It was changed in another tab. The page's own `lang` is no guide: a browser's translator changes that.
  if (stamp.lang !== say("language")) return location.reload();
  emit("time", Number(stamp.dataset.now));
  if ("brief" in stamp.dataset) return emit("promised", Number(stamp.value));
  const regions = all("[data-sig]", message);
  for (const region of regions) if (!NOTES.has(region.id)) picture.set(region.id, region);
  if (Number(stamp.value) >= version && asked === version) {
    const sameTable = version === Number(stamp.value);
    version = Number(stamp.value);
    const someoneElse = who !== stamp.dataset.who && !streamPicture;
    who = stamp.dataset.who;
    if (someoneElse) emit("someone-else");
    for (const region of picture.values()) {
      if (!document.getElementById(region.id)) {
        emit("unplaced", region); // a page need not show every region
        continue;
      }
      // Another server process may still be working out what this page already has.
      if (sameTable && isAwaited(region)) continue;
      if (isAwaited(region)) awaited.add(region.id);
      else awaited.delete(region.id);
      latest.set(region.id, region.dataset.sig);
      if (!AT_ONCE.has(region.id)) waiting.set(region.id, region);
      if ((AT_ONCE.has(region.id) || changesPlan(region)) && differs(region)) swap(region);
    }
  }
  show();
  regions.filter(({ id }) => NOTES.has(id) && document.getElementById(id)).forEach(swap);
}

// An answer can be older than the page was when it asked only if the site was restored from a backup.
export function reloadIfBehind(html, had) {
  if (Number(html.match(/^<data id="stamp" value="(\d+)"/)[1]) < had) location.reload();
}

htmx.defineExtension("paced", {
  onEvent(name, { detail }) {
    if (name === "paced:message") receive(detail.html, detail.picture);
    if (name === "htmx:beforeRequest" && detail.target === room) {
      askedAt.set(detail.xhr, version);
      detail.xhr.setRequestHeader("X-Shown", [...latest.values()].join(" "));
      if (room.dataset.link === "stream") detail.xhr.setRequestHeader("X-Streaming-As", who);
    }
    if (name !== "htmx:beforeSwap" || detail.target !== room) return;
    detail.shouldSwap = false;
    if (!detail.xhr.responseText.startsWith('<data id="stamp"')) return;
    detail.isError = false;
    receive(detail.xhr.responseText, undefined, askedAt.get(detail.xhr));
  },
});

export const isPending = (id) => waiting.has(id) && differs(waiting.get(id));

async function show() {
  if (showing) return;
  showing = true;
  try {
    while (waiting.size) {
      const batch = [...waiting.values()].filter(differs);
      const later = batch.filter((region) => !onFelt(region));
      waiting.clear();
      const cards = deal(() => batch.filter(onFelt).forEach(swap));
      if (cards) {
        for (const { id } of later) outdate(document.getElementById(id));
        await cards;
      }
      // The podium takes the felt's place, so first there is time to read the last hands.
      if (later.some((region) => one(".ceremony", region)) && !one(".ceremony")) {
        for (const { id } of later) outdate(document.getElementById(id));
        emit("landed");
        await pause(restAfterCards());
      }
      later.forEach(swap);
      if (batch.length) emit("shown");
    }
  } finally {
    showing = false;
  }
}

function outdate(region) {
  if (plannedFor(region)) return; // a plan may be made while other people's cards are landing
  region.dataset.outdated = "";
  if (region.closest("#dock")) for (const button of all("button", region)) hold(button, Infinity);
}

function swap(region) {
  const before = document.getElementById(region.id);
  const focused = before.contains(document.activeElement) ? document.activeElement : null;
  htmx.swap(room, region.outerHTML, { swapStyle: "none" });
  emit("swapped", { before, after: document.getElementById(region.id), focused });
}
