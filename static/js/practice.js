// The practice drills: where the focus goes, and dealing a run of cards one at a time.
import { guard } from "./guard.js";
import "./keys.js";
import { all, one, recall, remember } from "./table/page.js";

const typing = matchMedia("(pointer: fine)").matches; // a phone's keyboard would cover the question
let timer;

function dealOneAtATime(run) {
  const cards = all(".cards", run);
  const [flash, deal, speed] = [one("#flash"), one("#deal"), one("#speed")];
  const back = flash.firstElementChild;
  let shown = 0;
  let began;

  function showDealing(dealing) {
    one("#dealing").hidden = !dealing;
    one("#count-answer").hidden = dealing;
  }

  function nextCard() {
    clearTimeout(timer);
    began ??= performance.now();
    flash.dataset.side = shown % 2; // so that the same card twice is seen to be two
    flash.replaceChildren(cards[shown++] ?? back);
    if (shown > cards.length) {
      one("#time")?.setAttribute("value", Math.round(performance.now() - began));
      showDealing(false);
      guard(one("#count-answer")); // one tap too many must not send an empty count
      return typing && one("#count").focus();
    }
    deal.textContent = deal.dataset.more;
    if (Number(speed?.value)) timer = setTimeout(nextCard, speed.value);
  }

  run.hidden = true;
  flash.hidden = false;
  showDealing(true);
  if (speed) speed.value = recall("speed") ?? speed.value;
  speed?.addEventListener("change", () => remember("speed", speed.value));
  deal.addEventListener("click", nextCard);
}

function begin() {
  clearTimeout(timer);
  if (one("#run")) dealOneAtATime(one("#run"));
}

document.addEventListener("htmx:afterSettle", () => {
  begin();
  guard(one("#drill"));
  const count = typing ? one("#count") : null;
  (one("#next") ?? one("#dealing:not([hidden]) #deal") ?? count ?? one("#shown"))?.focus({ preventScroll: true });
  one(one("#next") ? ".puzzle #judged" : ".puzzle #shown")?.scrollIntoView({ block: "nearest" }); // a full table is long
});

// A phone's number pad has no minus sign, so the count can be stepped too.
document.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-step]")?.dataset.step;
  if (step) one("#count").value = (parseInt(one("#count").value.replace("−", "-")) || 0) + Number(step);
});

begin();
