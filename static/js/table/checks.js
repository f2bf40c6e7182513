// What this browser saw of a table's shoes, and what came of checking each. Its tabs share the record.
// A verdict has a `fault`, or says why the shoe is `unchecked`, or else the shoe is verified.
import { say } from "../words.js";
import { fetchProof } from "./fetching.js";
import { recall, remember } from "./page.js";
import { fault } from "./proof.js";

const KEPT = 50; // verdicts, besides failures
const REASONS = { later: "couldNotCheck", removed: "removed", rewound: "rewound" };
// Version 1.0.0 gave these for a Wi-Fi portal's page too.
const UNSURE = ["its proof is being withheld", "its proof is malformed"];

export const isOpen = ({ verdict }) => !verdict || verdict.unchecked === "later";

export function inWords({ number, verdict }) {
  if (verdict.fault) return say("alarm", { number, fault: verdict.fault });
  if (verdict.unchecked) return say(REASONS[verdict.unchecked], { number });
  return say(verdict.seeded ? "seeded" : "unseeded", { number });
}

export function close(shoe, verdict) {
  shoe.verdict = { ...verdict, at: Date.now() };
  if (!isOpen(shoe) && !verdict.fault) Object.assign(shoe, { cards: {}, sizes: {} });
}

export class Checks {
  // By number, or by commitment once a restore has given the number to another shoe.
  shoes = {};

  constructor(table, address) {
    Object.assign(this, { table, address, key: `shoes:${table}` });
  }

  update(change = () => {}) {
    const shoes = (this.shoes = recall(this.key) ?? this.shoes);
    for (const [key, shoe] of Object.entries(shoes)) {
      shoe.number ??= Number(key);
      shoe.restart ??= "";
      if (UNSURE.includes(shoe.verdict?.fault) && !shoe.verdict.at) delete shoe.verdict;
      if (shoe.verdict?.unchecked === true) delete shoes[key]; // version 1 checked nothing over plain HTTP
    }
    change(shoes);
    const spare = Object.entries(shoes).filter(([, { verdict }]) => verdict && !verdict.fault);
    spare.sort(([, a], [, b]) => (a.verdict.at ?? 0) - (b.verdict.at ?? 0));
    for (const [key] of spare.slice(0, -KEPT)) delete shoes[key];
    remember(this.key, shoes);
  }

  // `live` is the number of the shoe in use. Says whether every other now has its verdict.
  async checkFinished(live, restart) {
    const isOver = (shoe) => shoe.number < live || (shoe.number > live && shoe.restart !== restart);
    const due = () => Object.values(this.shoes).filter((shoe) => isOver(shoe) && isOpen(shoe));
    for (const { number, commitment } of due()) {
      const answer = await fetchProof(`${this.address}${number}.json`);
      const same = (shoe) => shoe?.commitment === commitment && isOpen(shoe);
      this.update(); // another tab may have seen more, or been first
      if (!same(this.shoes[number])) continue;
      const verdict = judge(answer, { ...this.shoes[number], table: this.table });
      this.update((shoes) => same(shoes[number]) && close(shoes[number], verdict));
    }
    return !due().length;
  }
}

// Only if the site has restarted since the shoe was first seen can a restore explain a difference.
function judge({ proof, restart }, seen) {
  const restarted = restart !== null && restart !== seen.restart;
  if (seen.changed) return { fault: say("changed") };
  if (restarted && proof?.commitment !== seen.commitment) return { unchecked: "removed" };
  if (!proof) return { unchecked: "later" };
  try {
    const found = fault(proof, seen);
    if (found && restarted && !fault(proof, asFarAs(proof, seen))) return { unchecked: "rewound" };
    return { fault: found, restart, seeded: proof.player_seeds.includes(seen.sent?.seed) };
  } catch {
    return { fault: say("malformed") };
  }
}

// Without what a restore can lose: later rounds, and how the last one went on.
function asFarAs({ rounds }, seen) {
  const last = rounds.at(-1) ?? { round: 0, cards: [] };
  const kept = ([round, place]) => round < last.round || (round === last.round && place < last.cards.length);
  const cards = Object.entries(seen.cards).filter(([key]) => kept(key.split("-").map(Number)));
  return { ...seen, cards: Object.fromEntries(cards), sizes: { ...seen.sizes, [last.round]: undefined } };
}
