// Remembers each shoe's commitment, my seed and the cards shown, and checks them when it ends.
import { say } from "../words.js";
import { all, on, one, recall, remember, room } from "./page.js";
import { fault, hex } from "./proof.js";

const KEY = `shoes:${room.dataset.table}`;
const KEPT = 5;
let shoes = {};
let checking = false;
let betting; // settles when the last bet has had its answer

// Other tabs on this table share the record.
function update(change) {
  shoes = recall(KEY) ?? shoes;
  change();
  const old = Object.keys(shoes).slice(0, -KEPT);
  for (const number of old) if (shoes[number].verdict && !shoes[number].verdict.fault) delete shoes[number];
  remember(KEY, shoes);
}

function observe() {
  const { number, commitment, firstRound, dealtFrom, wholeRound } = one("#seal p").dataset;
  update(() => {
    if (number) {
      // The seed is made only now, after the commitment, so the server cannot have planned for it.
      shoes[number] ??= { commitment, seed: hex(crypto.getRandomValues(new Uint8Array(16))), cards: {}, sizes: {} };
      shoes[number].firstRound ||= Number(firstRound);
      shoes[number].changed ||= shoes[number].commitment !== commitment;
    }
    const cards = shoes[dealtFrom]?.cards ?? {};
    for (const { id, dataset } of all(".felt .card[id]")) {
      const key = id.slice(1);
      if (dataset.face) cards[key] = (cards[key] ?? dataset.face) === dataset.face ? dataset.face : "two different cards";
    }
    if (wholeRound && shoes[dealtFrom]) shoes[dealtFrom].sizes[wholeRound] = all(".felt .card[id]").length;
  });
  checkFinished(Number(number || Infinity));
}

async function checkFinished(live) {
  if (checking) return;
  checking = true;
  try {
    for (const number of Object.keys(shoes).filter((n) => n < live && !shoes[n].verdict)) {
      const verdict = await check(number);
      update(() => shoes[number] && (shoes[number].verdict = verdict));
    }
  } catch {
    // The network is down. The next change to the table tries again.
  }
  checking = false;
  report();
}

async function check(number) {
  if (!crypto.subtle) return { unchecked: true };
  await betting; // a round can end, by the stream, before the reply that says my seed was taken
  const reply = await fetch(`${room.dataset.shoes}${number}.json`);
  if (reply.status === 404) return { fault: say("withheld") };
  if (!reply.ok) throw new Error(reply.statusText);
  const text = await reply.text();
  try {
    const proof = JSON.parse(text);
    const seen = { ...shoes[number], table: room.dataset.table, number };
    return { fault: await fault(proof, seen), seeded: proof.player_seeds.includes(seen.sent?.seed) };
  } catch {
    return { fault: say("malformed") };
  }
}

function show(id, words) {
  if (one(id).textContent !== words) one(id).textContent = words;
}

function report() {
  const done = Object.entries(shoes).filter(([, shoe]) => shoe.verdict);
  const [number, { verdict } = {}] = done.find(([, shoe]) => shoe.verdict.fault) ?? done.at(-1) ?? [];
  if (!verdict) return;
  if (verdict.fault) {
    show("#fair", say("failed"));
    show("#alarm", say("alarm", { number, fault: verdict.fault }));
  } else if (verdict.unchecked) {
    show("#fair", say("unchecked"));
    show("#fair-detail", say("noCrypto"));
  } else {
    show("#fair", say("verified"));
    show("#fair-detail", say(verdict.seeded ? "seeded" : "unseeded", { number }));
  }
}

room.addEventListener("htmx:configRequest", ({ target, detail }) => {
  const { number, commitment } = one("#seal p").dataset;
  if (one("#bet", target) && shoes[number]) Object.assign(detail.parameters, { commitment, seed: shoes[number].seed });
});

room.addEventListener("htmx:beforeRequest", ({ detail: { xhr, requestConfig } }) => {
  const { number } = one("#seal p").dataset;
  const { seed } = requestConfig.parameters;
  if (!seed) return;
  betting = new Promise((resolve) => xhr.addEventListener("loadend", resolve));
  xhr.addEventListener("load", () => {
    const round = xhr.responseText.match(/^<data [^>]*data-round="(\d+)"/)?.[1];
    if (!round || xhr.getResponseHeader("X-Refused")) return;
    update(() => shoes[number] && (shoes[number].sent ??= { seed, round: Number(round) }));
  });
});

on("shown", observe);
observe();
