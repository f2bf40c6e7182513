// On the shoes page, says what came of this browser's check of each.
import { Checks, inWords } from "./table/checks.js";
import { persistently } from "./table/fetching.js";
import { all, one } from "./table/page.js";
import { say } from "./words.js";

const list = one(".shoes");
const { table, address, live, restart, newest } = list.dataset;
const checks = new Checks(table, address);
const rows = all("li", list);
const [highest, lowest] = [rows[0], rows.at(-1)].map((row) => Number(row?.dataset.number));

function line(shoe, words = inWords(shoe)) {
  const { fault, unchecked } = shoe.verdict;
  return Object.assign(document.createElement("p"), { className: `check ${fault ? "lost" : unchecked ? "" : "won"}`, textContent: words });
}

function report() {
  for (const old of all(".check")) old.remove();
  for (const shoe of Object.values(checks.shoes).filter(({ verdict }) => verdict)) {
    const row = rows.find(({ dataset }) => dataset.commitment === shoe.commitment);
    const belongsHere = shoe.number >= lowest && (shoe.number <= highest || (newest && shoe.restart !== restart));
    if (row) row.append(line(shoe));
    else if (belongsHere) list.before(line(shoe, shoe.verdict.fault ? undefined : say("gone", shoe)));
  }
}

checks.update();
report();
persistently(() => checks.checkFinished(Number(live || Infinity), restart).finally(report))();
