// Checks an ended challenge's proof against what this browser saw, as docs/fairness.md specifies.
import { say } from "../words.js";
import { fetchProof, persistently } from "../table/fetching.js";
import { commitmentTo, committedText, shoeOf } from "../table/proof.js";
import { note } from "./seen.js";

const fair = document.getElementById("fair");
const { challenge, commitment, pack, proof: address } = fair.dataset;
const seen = note(challenge, commitment);

function fault({ length, decks, server_seed, entries }) {
  if (seen.changed) return say("changed");
  const text = (kind, number) => committedText(kind, challenge, number, decks, server_seed, pack);
  if (commitmentTo(text("blackjack-challenge", length)) !== seen.commitment) return say("mismatch");
  const shoes = [];
  for (let round = 1; round <= length; round++) shoes[round] = shoeOf(text("blackjack", round), "", decks, pack);
  for (const { round, cards } of entries.flatMap(({ rounds }) => rounds)) {
    const supply = shoes[round](0, cards.length);
    if (cards.some((card, place) => card !== supply[place])) return say("outOfOrder", { round });
  }
  for (const [key, card] of Object.entries(seen.cards)) {
    const [round, place] = key.split("-").map(Number);
    if (shoes[round](0, place + 1)[place] !== card) return say("altered");
  }
  return null;
}

function judge(proof) {
  try {
    return fault(proof);
  } catch {
    return say("malformed");
  }
}

function tell(textContent, className = "") {
  Object.assign(document.getElementById("verdict"), { textContent, className });
}

async function check() {
  const { proof } = await fetchProof(address);
  const found = proof && judge(proof);
  if (!proof) tell(say("couldNotCheck"));
  else if (found) tell(say("challengeFailed", { fault: found }), "lost");
  else tell(say("challengeVerified"), "won");
  return Boolean(proof);
}

if (address) persistently(check)();
if (location.hash === "#fair") fair.closest("details").open = true;
