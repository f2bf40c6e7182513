// A key presses the button that names it in aria-keyshortcuts.

const named = (key) => key && document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);

// Where a layout has no such letter, or no plain digit, the key's place on the keyboard stands in.
function byPlace({ key, code, shiftKey }) {
  const otherScript = key === "Process" || /(?!\p{Script=Latin})[\p{L}\p{M}]/u.test(key);
  if (key === "؟") return "?";
  if (code.startsWith("Key") && otherScript) return code.at(-1);
  if (code.startsWith("Digit") && !shiftKey) return code.at(-1);
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input[type=text]:not([readonly]), textarea, select");
  const held = event.repeat || event.ctrlKey || event.metaKey || event.altKey;
  if (typing || held || document.querySelector(".no-keys")) return;
  const button = named(event.key) ?? named(byPlace(event));
  if (!button) return;
  event.preventDefault();
  button.click();
});
