// A short beat for each thing worth looking up for. It looks only once the cards have landed.
import { say } from "../words.js";
import { announce } from "./announcer.js";
import { all, emit, on, one, pause, still } from "./page.js";

const BEAT = 1700;
const MOST_NAMED = 3; // more winners than this would cover the cards
const CONFETTI = 42;
const banner = one("#moment");
const isolated = (name) => `\u2068${name}\u2069`;
const look = () => ({
  marks: all(".natural, .busted").map(({ id }) => id),
  sideWins: all(".side-win").map(({ id }) => id),
  leader: one("[data-leader]")?.dataset.leader,
  last: one("[data-last]")?.dataset.last,
  over: !!one(".ceremony"),
});
const queue = [];
let seen = look();

async function beat(kind, words) {
  if (queue.push({ kind, words }) > 1) return;
  while (queue.length) {
    banner.dataset.kind = queue[0].kind;
    banner.replaceChildren(Object.assign(document.createElement("span"), { textContent: queue[0].words }));
    await pause(BEAT);
    queue.shift();
  }
  banner.replaceChildren();
}

function pulse(element, frames) {
  if (!still.matches) element.animate(frames, { duration: 650, easing: "ease-out" });
}

// The commentary has told of these already.
function cardMoments(marks) {
  const naturals = marks.filter((mark) => mark.matches(".natural"));
  for (const mark of naturals) pulse(one(".cards", mark.parentElement), { scale: [1, 1.25, 1], rotate: ["0deg", "-5deg", "0deg"] });
  if (naturals.length) emit("blackjack");
  if (naturals.length > 1) beat("natural", say("naturals"));
  else if (naturals.length) beat("natural", say("natural", { name: isolated(naturals[0].closest(".place").ariaLabel) }));
  if (marks.length > naturals.length) {
    pulse(one("#dealer .cards"), { translate: ["0", "-8px", "7px", "-5px", "3px", "0"] });
    beat("bust", say("dealerBusts"));
  }
}

// One beat for them all, so that seven winners do not take seven turns.
function sideMoment(wins) {
  if (!wins.length) return;
  const [cards, ...others] = new Set(wins.map(({ dataset }) => dataset.cards));
  const named = wins.length > MOST_NAMED ? [] : wins;
  const winners = named.map((win) => `${isolated(win.closest(".place").ariaLabel)}\u00a0${win.dataset.net}`).join(" · ");
  beat("side", say(others.length ? "sideWins" : "sideWin", { cards, winners }));
  for (const win of wins) for (const stake of all(".side-stake--won", win.closest(".base"))) pulse(stake, { scale: [1, 1.7, 1] });
}

function tell(kind, words) {
  announce(words);
  beat(kind, words);
}

function celebrate() {
  queue.splice(1);
  announce(one(".winner").textContent.trim());
  for (const line of all(".ceremony li")) announce(line.textContent.trim());
  if (!one(".podium")) return;
  emit("podium");
  if (still.matches) return;
  for (let n = 0; n < CONFETTI; n++) {
    const piece = Object.assign(document.createElement("i"), { className: `confetti colour-${(n % 7) + 1}` });
    piece.style.left = `${Math.random() * 97}%`;
    one(".ceremony").append(piece);
    piece.animate(
      { top: ["-5%", "100%"], rotate: ["0deg", `${Math.random() * 1000 - 500}deg`], opacity: [1, 1, 0] },
      { duration: 1600 + Math.random() * 1400, delay: Math.random() * 900, easing: "ease-in" },
    ).onfinish = () => piece.remove();
  }
}

function notice() {
  const now = look();
  if (now.over) {
    if (!seen.over) celebrate();
  } else {
    cardMoments(now.marks.filter((id) => !seen.marks.includes(id)).map((id) => document.getElementById(id)));
    sideMoment(all(".side-win").filter(({ id }) => !seen.sideWins.includes(id)));
    if (now.leader && now.leader !== seen.leader) tell("leader", say("newLeader", { name: isolated(one("[data-leader]").dataset.name) }));
    if (now.last && now.last !== seen.last) tell("last", say(now.last === "0" ? "lastRound" : "playOff"));
  }
  seen = now;
}

on("landed", notice);
on("shown", notice);
