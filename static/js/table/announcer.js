// Tells the game to a screen reader, each thing once, and puts my turn in the tab's title.
import { textOf } from "../text.js";
import { say } from "../words.js";
import { all, emit, on, one } from "./page.js";

const KEPT = 40;
const title = document.title;
const prompt = () => textOf(one(".prompt"));
const toWin = () => all("#to-win p").map(textOf).join(" ");
const shoe = () => one("[data-commitment]")?.dataset.commitment;
// A line is known by its event and its words, since its number shifts when someone leaves.
const lines = () => new Map(all("#log li").map((li) => [li.id.replace(/\d+$/, textOf(li)), textOf(li)]));
const mover = () => one(".prompt--turn") && one(".seat--focus")?.id;
const look = () => ({ lines: lines(), prompt: prompt(), toWin: toWin(), shoe: shoe(), mover: mover() });
let told = look();

// `line` is the id of the chat's line that it repeats, if any.
export function announce(words, line = "") {
  const announcer = one("#announcer");
  announcer.append(Object.assign(document.createElement("p"), { textContent: words }));
  if (line) announcer.lastChild.dataset.line = line;
  while (announcer.children.length > KEPT) announcer.firstChild.remove();
}

function showTurn() {
  const betting = one("#place-bet") && one(".dial");
  document.title = one(".prompt--turn") ? say("turnTitle", { title }) : betting ? say("betTitle", { title }) : title;
}

on("shown", () => {
  const now = look();
  for (const [key, words] of now.lines) if (!told.lines.has(key)) announce(words);
  if (now.shoe && now.shoe !== told.shoe) {
    announce(say("shuffle"));
    one("#shoe").classList.add("shuffling");
  }
  if (now.toWin && now.toWin !== told.toWin) announce(now.toWin);
  if (now.prompt !== told.prompt) announce(now.prompt);
  if (now.mover && now.mover !== told.mover) emit("turn");
  told = now;
  showTurn();
});

on("swapped", ({ before, after }) => {
  if (after.id !== "feed") return;
  for (const copy of all("[data-line]")) {
    if (document.getElementById(copy.dataset.line)) continue;
    if (copy.id === "bubble") copy.replaceChildren();
    else copy.remove();
  }
  // When a line is removed an older one comes into view, and that is no news.
  const number = (line) => Number(line.id.slice(1));
  const newest = Math.max(0, ...all("p", before).map(number));
  for (const line of all("p", after).filter((each) => number(each) > newest)) {
    announce(line.textContent, line.id);
    emit("line", line);
  }
});

showTurn();
