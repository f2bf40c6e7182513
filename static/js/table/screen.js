// The big screen, which no one touches all evening.
import "../awake.js";
import { say } from "../words.js";
import "./announcer.js";
import "./chances.js";
import "./clock.js";
import "./connection.js";
import "./moments.js";
import { all, on, one } from "./page.js";
import "./reactions.js";
import "./sounds.js";

function caption() {
  const movers = all(".plate--turn bdi");
  if (one("#summaries h2")) return "";
  if (one("[data-gathering]")) return say("gathering");
  if (movers.length > 1) return say("manyToPlay");
  return movers.length ? say("toPlay", { name: `\u2068${movers[0].textContent}\u2069` }) : say("placeBets");
}

const showCaption = () => (one("#caption").textContent = caption());
on("shown", showCaption);
on("card", () => one(".plate--turn") || one("#caption").replaceChildren());
showCaption();

// The next game may open while this one's last cards are still landing. This address then leads to it.
const PODIUM = 6000; // for which it stays, at the least
let podiumAt = one(".ceremony") ? performance.now() : null;
let next, timer;

function follow() {
  podiumAt ??= one(".ceremony") ? performance.now() : null;
  if (!next || !one("#summaries h2")) return;
  const wait = podiumAt === null ? 0 : podiumAt + PODIUM - performance.now();
  timer ??= setTimeout(() => location.reload(), wait);
}

on("shown", follow);
on("unplaced", (region) => {
  if (region.id !== "controls") return;
  next = one("#onward", region)?.getAttribute("href") ?? next;
  follow();
});
