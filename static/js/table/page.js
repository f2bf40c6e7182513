// Small things that the table's modules share.

export const room = document.getElementById("room");
export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const still = matchMedia("(prefers-reduced-motion: reduce)");
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const emit = (name, detail) => room.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));
export const on = (name, listener) => room.addEventListener(`table:${name}`, (e) => listener(e.detail));

// A browser may refuse storage altogether.
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {}
}
