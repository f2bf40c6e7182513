// SHA-256 (FIPS 180-4) and its HMAC (RFC 2104). A browser withholds its own from a page that came by
// plain HTTP, which is how friends on one Wi-Fi reach the site.
const BLOCK = 64; // bytes

const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

const firstBitsOfFraction = (root) => ((root % 1) * 2 ** 32) | 0;
const INITIAL_STATE = PRIMES.slice(0, 8).map(Math.sqrt).map(firstBitsOfFraction);
const ROUND_CONSTANTS = PRIMES.map(Math.cbrt).map(firstBitsOfFraction);

const rotate = (word, by) => (word >>> by) | (word << (32 - by));

// The message, a one bit, zeros, and its length in bits, filling whole blocks.
function padded(message) {
  const bytes = new Uint8Array(Math.ceil((message.length + 9) / BLOCK) * BLOCK);
  bytes.set([...message, 0x80]);
  const view = new DataView(bytes.buffer);
  view.setUint32(bytes.length - 4, message.length * 8);
  return view;
}

function compress(state, view, start) {
  const w = Array.from({ length: 16 }, (_, t) => view.getInt32(start + 4 * t));
  for (let t = 16; t < 64; t++) {
    const s0 = rotate(w[t - 15], 7) ^ rotate(w[t - 15], 18) ^ (w[t - 15] >>> 3);
    const s1 = rotate(w[t - 2], 17) ^ rotate(w[t - 2], 19) ^ (w[t - 2] >>> 10);
    w[t] = (w[t - 16] + s0 + w[t - 7] + s1) | 0;
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (let t = 0; t < 64; t++) {
    const t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[t] + w[t];
    const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(t1 + t2) | 0, a, b, c, (d + t1) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, n) => (word + state[n]) | 0);
}

// From bytes to 32 bytes.
export function sha256(message) {
  const view = padded(message);
  let state = INITIAL_STATE;
  for (let start = 0; start < view.byteLength; start += BLOCK) state = compress(state, view, start);
  return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}

export function hmac(key, message) {
  const block = new Uint8Array(BLOCK);
  block.set(key.length > BLOCK ? sha256(key) : key);
  const keyed = (pad, rest) => sha256([...block.map((byte) => byte ^ pad), ...rest]);
  return keyed(0x5c, keyed(0x36, message));
}
