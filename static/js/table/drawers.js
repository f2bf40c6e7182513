// The drawers are popovers. Safari has none before 17, so there this does their work.
import { all, one } from "./page.js";

const native = "popover" in HTMLElement.prototype;
const buttonFor = (target) => target.closest("[popovertarget]");
let opener;

export const openDrawer = () => one(native ? ".drawer:popover-open" : ".drawer--open");

export function closeDrawer() {
  const drawer = openDrawer();
  if (!drawer) return;
  if (native) return drawer.hidePopover();
  if (drawer.contains(document.activeElement)) opener?.focus({ preventScroll: true });
  mark(drawer, false);
}

function mark(drawer, open) {
  drawer.classList.toggle("drawer--open", open);
  for (const button of all(`[popovertarget="${drawer.id}"]:not(.drawer *)`)) button.ariaExpanded = open;
  drawer.dispatchEvent(new Event("toggle"));
}

function toggle(button) {
  const drawer = document.getElementById(button.getAttribute("popovertarget"));
  const wasOpen = drawer === openDrawer();
  closeDrawer();
  if (wasOpen) return;
  if (!button.closest(".drawer")) opener = button;
  mark(drawer, true);
  one("button", drawer).focus({ preventScroll: true });
}

// A tablet that is turned may become wide enough for the side panel. Left open, it would fill the screen.
matchMedia("(min-width: 1100px)").addEventListener("change", closeDrawer);

// A drawer that is opened from another takes its place. Left to itself, a popover would lie on top of it.
if (native) document.addEventListener("click", ({ target }) => target.closest(".drawer [popovertarget]:not([popovertargetaction])") && closeDrawer());

if (!native) {
  document.addEventListener("click", ({ target }) => buttonFor(target) && toggle(buttonFor(target)));
  // An iPhone sends no click for a tap on the bare felt.
  document.addEventListener("pointerdown", ({ target }) => target.closest(".drawer, [popovertarget]") || closeDrawer());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeDrawer());
}
