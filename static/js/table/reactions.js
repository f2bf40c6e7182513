// A reaction appears at its sender's seat. Any other line passes in a bubble, unless chat is open.
import { closeDrawer, openDrawer } from "./drawers.js";
import { on, one, room } from "./page.js";

const SHOWN = 3500;
let timer;

function speakAt(plate, colour, words) {
  one(`.shout.colour-${colour}`)?.remove();
  const shout = Object.assign(document.createElement("p"), { className: `shout colour-${colour}`, ariaHidden: "true", textContent: words });
  room.append(shout);
  const { x, y, width, height } = plate.getBoundingClientRect();
  const left = Math.min(Math.max(x + (width - shout.offsetWidth) / 2, 4), room.clientWidth - shout.offsetWidth - 4);
  Object.assign(shout.style, { left: `${left + scrollX}px`, top: `${y + scrollY + height * 0.6}px` }); // under the name, and clear of the cards
  setTimeout(() => shout.remove(), SHOWN);
}

on("line", (line) => {
  const colour = Number(line.dataset.reaction);
  const plate = colour && one(`.place.colour-${colour} .plate`);
  if (plate?.offsetWidth) return speakAt(plate, colour, one("span", line).textContent);
  if (openDrawer()?.id === "panel") return;
  one("#bubble").textContent = line.textContent;
  one("#bubble").dataset.line = line.id;
  clearTimeout(timer);
  timer = setTimeout(() => one("#bubble").replaceChildren(), SHOWN);
  if (line.matches(".said")) one("#open-panel")?.classList.add("unread");
});

// So that its sender sees it on the felt too.
room.addEventListener("htmx:beforeRequest", ({ target }) => target.matches(".reactions") && closeDrawer());
