// Shows new cards one at a time, at the times that the server gave them.
import { all, emit, one, pause, room, still } from "./page.js";

const LANDING = Number(room.dataset.landing);
let landedAt = -Infinity;

// How much longer the cards that landed last should stay in view.
export const restAfterCards = () => landedAt + LANDING * 7 - performance.now();

// Runs `update`, which changes the felt. If that brought new cards, returns a promise of their landing.
export function deal(update) {
  const faces = new Map(all(".felt .card[id]").map((card) => [card.id, card.dataset.face]));
  const held = new Map(all(".felt [data-hold]").map((element) => [element.id, element]));
  update();
  const steps = all(".felt .card[id]").flatMap((card) => stepsFor(card, faces.get(card.id)));
  if (!steps.length || document.hidden) return null;

  const releases = all(".felt [data-hold]").map((element) => hold(element, held.get(element.id)));
  for (const { card, state } of steps) card.classList.add(state);
  for (const { card } of steps) showTotal(card, totalSoFar(card));
  return play(steps.sort((a, b) => a.at - b.at)).then(() => {
    landedAt = performance.now();
    for (const release of releases) release();
    all(".felt .outcome").filter(({ id }) => !held.has(id)).forEach(pay);
  });
}

function stepsFor(card, faceBefore) {
  const steps = [];
  const { at, turnedAt } = card.dataset;
  if (faceBefore === undefined) steps.push({ card, at: Number(at), state: "card--waiting", move: slide });
  if (turnedAt && !faceBefore) steps.push({ card, at: Number(turnedAt), state: "card--down", move: turn });
  return steps;
}

// Balances and outcomes stay as they were until the last card has landed.
function hold(element, before) {
  if (element === before) return () => {};
  const standIn = before ?? document.createComment("");
  element.replaceWith(standIn);
  return () => standIn.replaceWith(element);
}

async function play(steps) {
  const start = performance.now() - steps[0].at;
  for (const { card, at, state, move } of steps) {
    await pause(start + at - performance.now());
    card.classList.remove(state);
    const total = totalSoFar(card);
    setTimeout(() => showTotal(card, total), still.matches ? 0 : LANDING * 0.6);
    emit("card", card);
    if (!still.matches) move(card);
  }
  await pause(LANDING);
}

function totalSoFar(card) {
  return all(".card:not(.card--waiting, .card--down)", card.parentElement).at(-1)?.dataset.total;
}

function showTotal(card, total) {
  Object.assign(one(".total", card.closest(".hand")), { hidden: !total, textContent: total ?? "" });
}

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

function slide(card) {
  const from = centre(one("#shoe .card") ?? one("#dealer"));
  const to = centre(card);
  card.animate(
    { translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"], rotate: ["-20deg", "0deg"], scale: [0.4, 1] },
    { duration: LANDING * 0.8, easing: "cubic-bezier(.2, .8, .3, 1)" },
  );
}

function turn(card) {
  card.animate({ rotate: ["y 90deg", "y 0deg"], scale: [1.12, 1] }, { duration: LANDING * 0.7, easing: "ease-out" });
}

// The hand's stake flies between the dealer and its betting circle, passing under the name plates.
function pay(outcome) {
  const chips = one("template", outcome)?.content.firstElementChild.cloneNode(true);
  if (still.matches || !chips) return;
  const ends = [one("#dealer"), one(".spot", outcome.closest(".seat"))].map(centre);
  const path = ends.map(({ x, y }) => `calc(${x}px - 50%) calc(${y}px - 50%)`);
  if (!outcome.matches(".outcome--won")) path.reverse();
  chips.classList.add("flying");
  one(".felt").append(chips);
  chips.animate(
    { translate: [...path, path[1]], opacity: [0, 1, 1, 1, 1, 0] },
    { duration: LANDING * 2.6, easing: "ease-in-out" },
  ).onfinish = () => chips.remove();
}
