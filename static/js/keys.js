// A key presses the button that names it in aria-keyshortcuts.

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input[type=text]:not([readonly]), textarea, select");
  const held = event.repeat || event.ctrlKey || event.metaKey || event.altKey;
  if (typing || held || document.querySelector(".no-keys")) return;
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`);
  if (!button) return;
  event.preventDefault();
  button.click();
});
