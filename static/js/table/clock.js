// Counts down to the server's deadline, by the server's time.
import { write } from "../text.js";
import { on, one, room } from "./page.js";

let ahead = Number(room.dataset.now) - Date.now();
on("time", (now) => (ahead = now - Date.now()));

function draw() {
  const dial = one(".dial");
  if (!dial) return;
  const length = Number(dial.dataset.seconds);
  // In whole seconds: a dial that never rests keeps a phone drawing for the whole turn.
  const left = Math.ceil(Math.min(Math.max((dial.dataset.deadline - Date.now() - ahead) / 1000, 0), length));
  write(one("b", dial), String(left));
  dial.style.setProperty("--left", left / length);
  dial.classList.toggle("dial--low", left <= 5);
}

on("shown", draw);
setInterval(draw, 250);
draw();
