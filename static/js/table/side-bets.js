// The side bets' circles. Each is a field, so it can be typed in. A tap raises its stake by a step,
// as far as the bet or the chips allow, and one more tap takes it off.
import { wholeNumber } from "./amounts.js";
import { all, emit, on, one, room } from "./page.js";

const CIRCLE = ".circle input";
const STEPS = [1, 5, ...[1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7].flatMap((scale) => [10 * scale, 25 * scale, 50 * scale])];
const amountIn = (field) => Math.max(wholeNumber(field.value) ?? 0, 0);

// No amount may be cut off, so a circle widens with its figures.
const fit = (field) => field.style.setProperty("--figures", field.value.length);

function put(field, value) {
  field.value = value;
  fit(field);
}

function nextStake(field) {
  const bet = amountIn(one("#bet"));
  const others = all(CIRCLE).filter((other) => other !== field).reduce((sum, other) => sum + amountIn(other), 0);
  const spare = field.closest(".circles").dataset.spendable - bet - others;
  const most = Math.max(Math.min(bet, spare), 1); // if even 1 is too much, the server says why
  const least = one("[data-chip]")?.dataset.chip / 5 || 1;
  const now = amountIn(field);
  return now >= most ? "" : Math.min(STEPS.find((step) => step > now && step >= least) ?? most, most);
}

// Without focus, a tap opens no keyboard, and the table's keys keep working.
room.addEventListener("mousedown", (event) => event.target.matches(CIRCLE) && event.preventDefault());
room.addEventListener("input", ({ target }) => target.matches(CIRCLE) && fit(target));

room.addEventListener("click", ({ target }) => {
  const wanted = target.closest("[data-bet]")?.dataset.bet;
  if (wanted === "same") for (const field of all(CIRCLE)) put(field, field.dataset.same);
  if (wanted === "clear") for (const field of all(CIRCLE)) put(field, "");
  if (!target.matches(CIRCLE) || target.closest("[data-outdated]")) return;
  put(target, nextStake(target));
  emit("chip");
});

// A phone shows one pay table at a time, so start at the one that was asked for.
room.addEventListener("click", ({ target }) => {
  const key = target.closest(".circle button")?.previousElementSibling.name;
  if (key) requestAnimationFrame(() => one(`#pay-table-${key}`).scrollIntoView({ block: "nearest" }));
});

on("shown", () => all(CIRCLE).forEach(fit));
all(CIRCLE).forEach(fit);
