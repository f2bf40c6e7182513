// Fetches proofs. One that does not come is tried again, and is no sign of cheating.

const ANSWER = 15000;
const FIRST_RETRY = 3000;
const LONGEST_RETRY = 60000;

// `proof` is null for an error or a Wi-Fi portal's page. `restart` is the table's, if the site gave it.
export async function fetchProof(address) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), ANSWER);
  try {
    const reply = await fetch(address, { signal: request.signal, cache: "no-store" });
    const restart = reply.headers.get("X-Restart");
    const body = reply.ok ? await reply.json() : null;
    return { proof: body?.commitment ? body : null, restart };
  } catch {
    return { proof: null, restart: null };
  } finally {
    clearTimeout(timer);
  }
}

// Gives a function that calls `attempt`, one call at a time, until it says that nothing is left.
export function persistently(attempt) {
  let [busy, again, wait, timer] = [false, false, FIRST_RETRY];
  async function run() {
    again = busy;
    if (busy) return;
    clearTimeout(timer);
    busy = true;
    const done = await attempt().finally(() => (busy = false));
    if (again) return run();
    if (!done) timer = setTimeout(run, wait);
    wait = done ? FIRST_RETRY : Math.min(2 * wait, LONGEST_RETRY);
  }
  addEventListener("online", run);
  return run;
}
