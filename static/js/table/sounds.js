// Quiet sounds, made on the spot. They are off until switched on.
import { on, one, recall, remember } from "./page.js";

const button = one("#sound");
const STALE = 300; // ms, after which a sound that had to wait is dropped
const isOn = () => button.ariaPressed === "true";
let audio;

// Safari starts audio only during a tap or a key press, and most sounds come later, with the server's news.
function startAudio() {
  audio ??= new AudioContext();
  return audio.resume().catch(() => {}); // as with no loudspeaker
}
for (const name of ["click", "touchend", "keydown"]) addEventListener(name, () => isOn() && startAudio(), true);

async function tone(pitch, { delay = 0, length = 0.12, volume = 0.05, type = "sine", slideTo = pitch } = {}) {
  if (!isOn() || !(audio || navigator.userActivation?.hasBeenActive)) return;
  const asked = performance.now();
  await startAudio();
  if (audio.state !== "running" || performance.now() - asked > STALE) return;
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
  button.ariaPressed = !isOn();
  remember("sound", isOn());
  if (isOn()) startAudio();
  click();
});

on("card", () => tone(700, { type: "triangle", length: 0.06, slideTo: 120 }));
on("chip", click);
on("podium", () => tune(523, 659, 784, 1047));
on("turn", () => tune(587, 784));
on("swapped", ({ before, after }) => {
  if (after.id === "status" && one(".results.won", after) && !one(".results", before)) tune(523, 659, 784);
});
