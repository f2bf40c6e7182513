// A browser's "Translate this page" rewrites text soon after it appears, so scripts go by what it first said.
const original = new WeakMap();

export function textOf(element) {
  if (element && !original.has(element)) original.set(element, element.textContent);
  return original.get(element);
}

// The same words are not written twice, which a screen reader or a translator would take for news.
export function write(element, words) {
  if (textOf(element) === words) return;
  element.textContent = words;
  original.set(element, words);
}
