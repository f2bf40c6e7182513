// Remembers each shoe's commitment, my seed and the cards shown, and checks them when it ends.
import { write } from "../text.js";
import { say } from "../words.js";
import { Checks, close, inWords, isOpen } from "./checks.js";
import { persistently } from "./fetching.js";
import { all, on, one, room } from "./page.js";
import { hex } from "./proof.js";

const checks = new Checks(room.dataset.table, room.dataset.shoes);
const live = () => Number(one("#seal p").dataset.number || Infinity);
let betting; // settles when the last bet has had its answer

function observe() {
  const { number, commitment, firstRound, dealtFrom, wholeRound, restart } = one("#seal p").dataset;
  checks.update((shoes) => {
    const old = shoes[number];
    if (old && old.commitment !== commitment && old.restart !== restart) {
      if (isOpen(old)) close(old, old.changed ? { fault: say("changed") } : { unchecked: "removed" });
      shoes[old.commitment] = old;
      delete shoes[number];
    }
    if (number) {
      // The seed is made only now, after the commitment, so the server cannot have planned for it.
      const seed = hex(crypto.getRandomValues(new Uint8Array(16)));
      shoes[number] ??= { number: Number(number), commitment, restart, seed, pack: room.dataset.pack, cards: {}, sizes: {} };
      shoes[number].firstRound ||= Number(firstRound);
      shoes[number].changed ||= shoes[number].commitment !== commitment;
    }
    if (!shoes[dealtFrom] || !isOpen(shoes[dealtFrom])) return;
    const { cards, sizes } = shoes[dealtFrom];
    for (const { id, dataset } of all(".felt .card[id]")) {
      const key = id.slice(1);
      if (dataset.face) cards[key] = (cards[key] ?? dataset.face) === dataset.face ? dataset.face : "two different cards";
    }
    if (wholeRound) sizes[wholeRound] = all(".felt .card[id]").length;
  });
  checkFinished();
}

const checkFinished = persistently(async () => {
  await betting; // a round can end, by the stream, before the reply that says my seed was taken
  return checks.checkFinished(live(), one("#seal p").dataset.restart).finally(report);
});

const show = (id, words) => write(one(id), words);

// The label is beside the commitment to the shoe in use, so it always says which other shoe it means.
function label({ number, verdict }) {
  if (verdict.fault) return say("failed", { number });
  if (verdict.unchecked) return say("notChecked", { number });
  return say("verified");
}

function report() {
  const judged = Object.values(checks.shoes).filter(({ verdict }) => verdict);
  const finished = judged.filter(({ number }) => number < live());
  const { dealtFrom, restart } = one("#seal p").dataset;
  const last = checks.shoes[live() < Infinity ? live() - 1 : dealtFrom];
  // A restore since the check may have given its number to another shoe.
  const holds = last?.verdict && (last.verdict.unchecked || (last.verdict.restart ?? "") === restart);
  const failed = judged.find(({ verdict }) => verdict.fault);
  const shoe = failed ?? finished.find(isOpen) ?? (holds && last);
  show("#fair", shoe ? label(shoe) : "");
  show("#fair-detail", shoe && !failed ? inWords(shoe) : "");
  show("#alarm", failed ? inWords(failed) : "");
}

room.addEventListener("htmx:configRequest", ({ target, detail }) => {
  const { number, commitment } = one("#seal p").dataset;
  const shoe = checks.shoes[number];
  if (one("#bet", target) && shoe) Object.assign(detail.parameters, { commitment, seed: shoe.seed });
});

room.addEventListener("htmx:beforeRequest", ({ detail: { xhr, requestConfig } }) => {
  const { number } = one("#seal p").dataset;
  const { seed } = requestConfig.parameters;
  if (!seed) return;
  betting = new Promise((resolve) => xhr.addEventListener("loadend", resolve));
  xhr.addEventListener("load", () => {
    const round = xhr.responseText.match(/^<data [^>]*data-round="(\d+)"/)?.[1];
    if (!round || xhr.getResponseHeader("X-Refusal")) return;
    checks.update((shoes) => shoes[number]?.seed === seed && (shoes[number].sent ??= { seed, round: Number(round) }));
  });
});

on("shown", observe);
observe();
