// Fills in what a stream leaves out of its regions. tables/live/abridging.py describes the marks.
const REGION = /(?=<div id="[\w-]+" class="[^"]*" data-sig=)/;
const MARK = /<!--(\d+)-(\d+)-->/g;
const BETWEEN = "> <";

// One for each stream, since a mark refers to the last copy that the same stream sent.
export function unabridger() {
  const copies = new Map();

  function whole(html) {
    const id = html.split('"', 2)[1];
    const pieces = copies.get(id);
    const filled = html.replace(MARK, (mark, start, end) => `<${pieces.slice(start, end).join(BETWEEN)}>`);
    copies.set(id, filled.slice(1, -1).split(BETWEEN));
    return filled;
  }

  return (message) => message.split(REGION).map(whole).join("");
}
