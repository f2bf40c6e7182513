// Win chances change in place: each bar slides to its new length, and says which way it went.
import { all, on, one, still } from "./page.js";

const WORTH_MARKING = 5; // points
const last = new Map();

function notice() {
  for (const row of all(".chances [data-player]")) {
    const [chance, before] = [one(".chance", row), last.get(row.dataset.player)];
    if (chance) {
      last.set(row.dataset.player, chance);
      if (before) move(chance, before);
    } else if (before && row.closest("[data-awaited]")) {
      fadeOut(before, row);
    }
  }
}

// The next figure is usually a blink away, and an empty row meanwhile would flicker.
function fadeOut(old, row) {
  if (old.ariaHidden) return; // it has had its time
  old.ariaHidden = "true";
  row.append(old);
  old.animate({ opacity: [1, 0] }, { duration: 500, easing: "ease-in" }).onfinish = () => old.remove();
}

function move(chance, before) {
  const [from, to] = [before, chance].map(({ dataset }) => Number(dataset.percent));
  if (Math.abs(to - from) >= WORTH_MARKING) chance.classList.add(to > from ? "chance--up" : "chance--down");
  if (still.matches || from === to) return;
  one(".chance-bar rect", chance).animate({ width: [`${from}%`, `${to}%`] }, { duration: 700, easing: "ease-out" });
}

on("swapped", ({ after }) => after.id === "standings" && notice());
notice();
