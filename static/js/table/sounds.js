// Quiet sounds, made on the spot. They are off until switched on.
import { on, one, recall, remember } from "./page.js";

const button = one("#sound");
let audio;
let touched = false; // a page may not sound before this, and Safari before 16.4 does not say
for (const name of ["click", "keydown"]) addEventListener(name, () => (touched = true), true);

function tone(pitch, { delay = 0, length = 0.12, volume = 0.05, type = "sine", slideTo = pitch } = {}) {
  if (button.ariaPressed !== "true" || !(touched || navigator.userActivation?.hasBeenActive)) return;
  audio ??= new AudioContext();
  audio.resume();
  const start = audio.currentTime + delay;
  const wave = new OscillatorNode(audio, { type });
  const level = new GainNode(audio);
  wave.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(slideTo, start + length);
  level.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.0001, start + length);
  wave.connect(level).connect(audio.destination);
  wave.start(start);
  wave.stop(start + length);
}

const tune = (...pitches) => pitches.forEach((pitch, n) => tone(pitch, { delay: n * 0.11, length: 0.35 }));
const click = () => [0, 0.04].forEach((delay) => tone(2600, { delay, length: 0.03, volume: 0.03 }));

button.ariaPressed = recall("sound") ?? false;
button.addEventListener("click", () => {
  button.ariaPressed = button.ariaPressed !== "true";
  remember("sound", button.ariaPressed === "true");
  click();
});

on("card", () => tone(700, { type: "triangle", length: 0.06, slideTo: 120 }));
on("chip", click);
on("podium", () => tune(523, 659, 784, 1047));
on("turn", () => tune(587, 784));
on("swapped", ({ before, after }) => {
  if (after.id === "status" && one(".results.won", after) && !one(".results", before)) tune(523, 659, 784);
});
