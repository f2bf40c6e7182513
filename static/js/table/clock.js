// Counts down to the server's deadline, by the server's time.
import { write } from "../text.js";
import { on, one, room } from "./page.js";

let ahead = Number(room.dataset.now) - Date.now();
on("time", (now) => (ahead = now - Date.now()));

function draw() {
  const dial = one(".dial");
  if (!dial) return;
  const length = Number(dial.dataset.seconds);
  const left = Math.min(Math.max((dial.dataset.deadline - Date.now() - ahead) / 1000, 0), length);
  write(one("b", dial), String(Math.ceil(left)));
  dial.style.setProperty("--left", left / length);
  dial.classList.toggle("dial--low", left <= 5);
}

on("shown", draw);
setInterval(draw, 250);
draw();
