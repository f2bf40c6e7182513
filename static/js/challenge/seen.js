// What this browser was shown of a challenge: its commitment, and each card by "round-place".
import { recall, remember } from "../table/page.js";

export function note(challenge, commitment, cards = []) {
  const key = `challenge:${challenge}`;
  const seen = recall(key) ?? { commitment, cards: {} };
  seen.changed ||= seen.commitment !== commitment;
  for (const [place, face] of cards) seen.cards[place] = (seen.cards[place] ?? face) === face ? face : "two different cards";
  remember(key, seen);
  return seen;
}
