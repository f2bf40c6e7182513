// Checks a shoe's proof against what this browser saw, as docs/fairness.md specifies.
// It uses nothing from the server but the proof, and the words for a fault.
import { say } from "../words.js";
import { hmac, sha256 } from "./sha256.js";

const FULL_PACK = "A23456789TJQK";
const bytes = (text) => new TextEncoder().encode(text);

export const hex = (data) => [...new Uint8Array(data)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

function* words(committed, players, label) {
  for (let block = 0; ; block++) {
    const digest = new DataView(hmac(bytes(committed), bytes(`${players}:${label}:${block}`)).buffer);
    for (let at = 0; at < 32; at += 4) yield digest.getUint32(at);
  }
}

function shuffled(cards, source) {
  const order = [...cards];
  for (let last = order.length - 1; last > 0; last--) {
    let word;
    do word = source.next().value;
    while (word >= 2 ** 32 - (2 ** 32 % (last + 1)));
    const other = word % (last + 1);
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

export const commitmentTo = (text) => hex(sha256(bytes(text)));

// The pack is the one that the page named, so a proof cannot choose its own.
export const committedText = (kind, id, number, decks, seed, pack = FULL_PACK) =>
  (pack === FULL_PACK ? [kind, 1, id, number, decks, seed] : [kind, 2, id, number, decks, pack, seed]).join(":");

// A shoe, as a function that gives at least `count` cards from `offset` on.
export function shoeOf(committed, players, decks, ranks = FULL_PACK) {
  const pack = [..."shdc"].flatMap((suit) => [...ranks].map((rank) => rank + suit));
  const shuffle = (cards, label) => shuffled(cards, words(committed, players, label));
  const order = shuffle(Array(decks).fill(pack).flat(), "shoe");
  return (offset, count) => {
    const supply = order.slice(offset);
    if (supply.length < count) supply.push(...shuffle(order.slice(0, offset), "discards"));
    for (let opened = 0; supply.length < count; opened++) supply.push(...shuffle(pack, `pack${opened}`));
    return supply;
  };
}

// `seen` has the table, the shoe's number, its pack, commitment and first round, the cards shown (by
// "round-place"), the sizes of rounds seen whole, and the seed that I sent, with its bet's round.
// Returns the first fault, or null.
export function fault(proof, seen) {
  const committed = committedText("blackjack", seen.table, seen.number, proof.decks, proof.server_seed, seen.pack);
  if (seen.changed) return say("changed");
  if (commitmentTo(committed) !== seen.commitment) return say("mismatch");
  const inTime = seen.sent?.round <= proof.rounds[0]?.round; // never, if a restart ended it unused
  if (inTime && !proof.player_seeds.includes(seen.sent.seed)) return say("leftOut");

  const shoe = shoeOf(committed, [...proof.player_seeds].sort().join(","), proof.decks, seen.pack);
  const dealt = new Map();
  let offset = 0;
  let due = seen.firstRound || proof.rounds[0]?.round;
  for (const { round, cards } of proof.rounds) {
    if (round !== due++) return say("outOfPlace", { round });
    if (cards.length > seen.sizes[round]) return say("neverShown", { round });
    const supply = shoe(offset, cards.length);
    if (cards.some((card, place) => card !== supply[place])) return say("outOfOrder", { round });
    cards.forEach((card, place) => dealt.set(`${round}-${place}`, card));
    offset += cards.length;
  }
  const altered = Object.entries(seen.cards).some(([key, card]) => dealt.get(key) !== card);
  return altered ? say("altered") : null;
}
