// Quiet sounds, made on the spot. They are off until switched on.
import { all, on, one, recall, remember, room } from "./page.js";

const button = one("#sound");
const onScreen = room.matches(".room--screen");
const KEY = onScreen ? "screen-sound" : "sound"; // one computer may show both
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
  if (!isOn()) return;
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

button.ariaPressed = recall(KEY) ?? false;
button.addEventListener("click", () => {
  button.ariaPressed = !isOn();
  remember(KEY, isOn());
  if (isOn()) startAudio();
  click();
});

on("card", () => tone(700, { type: "triangle", length: 0.06, slideTo: 120 }));
on("chip", click);
on("podium", () => tune(523, 659, 784, 1047));
on("turn", () => tune(587, 784));
on("blackjack", () => [784, 988, 1175, 1568].forEach((pitch, n) => tone(pitch, { delay: n * 0.07, length: 0.5, type: "triangle" })));

// A phone sighs for its own hands, and the big screen for everyone's and the dealer's.
const busts = () => all(onScreen ? ".total--bust, .busted" : ".seat--mine .total--bust").map((mark) => one(".card", mark.closest(".hand")).id);
let heard = busts();
function hearBusts() {
  const now = busts();
  if (now.some((id) => !heard.includes(id))) tone(220, { type: "sawtooth", length: 0.5, slideTo: 70 });
  heard = now;
}
on("landed", hearBusts);
on("shown", hearBusts);

on("swapped", ({ before, after }) => {
  const won = after.id === "status" && one(".results.won", after) && !one(".results.won", before);
  if (won && !one(".seat--mine .natural")) tune(523, 659, 784); // a blackjack has a tune of its own
});
