// Checks an ended challenge's proof against what this browser saw, as docs/fairness.md specifies.
import { say } from "../words.js";
import { sha256, shoeOf } from "../table/proof.js";
import { note } from "./seen.js";

const fair = document.getElementById("fair");
const { challenge, commitment, proof: address } = fair.dataset;
const seen = note(challenge, commitment);

async function fault({ length, decks, server_seed, entries }) {
  if (seen.changed) return say("changed");
  if ((await sha256(`blackjack-challenge:1:${challenge}:${length}:${decks}:${server_seed}`)) !== seen.commitment) return say("mismatch");
  const shoes = [];
  for (let round = 1; round <= length; round++) shoes[round] = await shoeOf(`blackjack:1:${challenge}:${round}:${decks}:${server_seed}`, "", decks);
  for (const { round, cards } of entries.flatMap(({ rounds }) => rounds)) {
    const supply = await shoes[round](0, cards.length);
    if (cards.some((card, place) => card !== supply[place])) return say("outOfOrder", { round });
  }
  for (const [key, card] of Object.entries(seen.cards)) {
    const [round, place] = key.split("-").map(Number);
    if ((await shoes[round](0, place + 1))[place] !== card) return say("altered");
  }
  return null;
}

async function verdict() {
  if (!crypto.subtle) return say("noCrypto");
  const proof = await fetch(address).then((reply) => reply.json()).catch(() => null);
  if (!proof) return say("couldNotCheck");
  const found = await fault(proof).catch(() => say("malformed"));
  document.getElementById("verdict").className = found ? "lost" : "won";
  return found ? say("challengeFailed", { fault: found }) : say("challengeVerified");
}

const check = async () => (document.getElementById("verdict").textContent = await verdict());
if (address) {
  check();
  addEventListener("online", check);
}
if (location.hash === "#fair") fair.closest("details").open = true;
