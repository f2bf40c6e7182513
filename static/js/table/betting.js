// Building a bet by tapping chips.
import { wholeNumber } from "./amounts.js";
import { emit, on, one, room } from "./page.js";

room.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-chip], [data-bet]");
  if (!button) return;
  const field = one("#bet");
  const { highest, same } = button.form.dataset;
  const amount = Math.max(wholeNumber(field.value) ?? 0, 0);
  if (!amount && button.dataset.bet === "twice") return; // what was typed stays, to be put right
  // The first chip starts a new bet, in place of the one that was made ready.
  const base = "touched" in field.dataset ? amount : 0;
  const wanted = { clear: 0, same, twice: amount * 2 }[button.dataset.bet] ?? base + Number(button.dataset.chip);
  field.value = Math.min(wanted, highest) || "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
  emit("chip");
});

room.addEventListener("input", ({ target }) => {
  if (target.id === "bet") target.dataset.touched = "";
});

// A hint makes its bet ready, and leaves the player to place it.
on("swapped", ({ after }) => {
  const [hint, field] = [one("[data-best-bet]", after), one("#bet")];
  if (!hint || hint.dataset.decision !== field?.form.elements.decision.value) return;
  field.value = hint.dataset.bestBet;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  delete field.dataset.touched;
});
