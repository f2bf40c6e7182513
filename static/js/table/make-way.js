// Help and the lesson cover the controls, so they close when the table comes to need their reader.
import { hold } from "../guard.js";
import { closeDrawer, openDrawer } from "./drawers.js";
import { all, on, one } from "./page.js";

const SURPRISE = 900; // a tap that was meant for the lesson must not play a real hand
const lesson = one("#lesson");

const asked = () => ({
  gathering: !!one("[data-gathering]"),
  turn: one(".prompt--turn") && one("#controls [name=decision]")?.value,
  timedBet: !!(one("#place-bet") && one(".dial")),
  nearlyLate: !!(one("#place-bet, .prompt--turn") && one(".dial--low")),
});
let before = asked();

function makeWay() {
  const now = asked();
  const started = before.gathering && !now.gathering;
  const needed = started || ["turn", "timedBet", "nearlyLate"].some((need) => now[need] && now[need] !== before[need]);
  before = now;
  if (!needed || !(lesson.open || openDrawer()?.id === "help")) return;
  lesson.close();
  closeDrawer();
  for (const button of all("#controls button")) hold(button, SURPRISE);
}

on("shown", makeWay);
setInterval(makeWay, 1000); // the clock runs low with no news from the table
lesson.addEventListener("lesson:open", closeDrawer);
