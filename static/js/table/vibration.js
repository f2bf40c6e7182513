// A short buzz when my turn comes, on a phone that can. An iPhone cannot.
import { on, one, recall, remember } from "./page.js";

const BUZZ = 80; // ms
const box = one("#vibration");

box.closest("label").hidden = !(navigator.vibrate && navigator.maxTouchPoints);
box.checked = recall("vibration") ?? true;
box.addEventListener("change", () => remember("vibration", box.checked));

on("turn", () => {
  const waitsForNoOne = one(".density-solo");
  const allowed = navigator.userActivation?.hasBeenActive; // before any tap, the browser logs an error instead
  if (box.checked && allowed && !waitsForNoOne) navigator.vibrate?.(BUZZ);
});
