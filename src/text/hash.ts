/** A quick 53-bit hash, for cache keys and ids. It proves nothing: identity is SHA-256. */
export function hashText(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x2f6b1d47;
  for (let place = 0; place < text.length; place++) {
    const unit = text.charCodeAt(place);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x9e3779b1) ^ (low >>> 15);
  }
  return (scramble(high) >>> 11) * 2 ** 32 + scramble(low ^ high);
}

/** Spreads each bit of a 32-bit number over all the others. The result is unsigned. */
export function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** The hash as eleven characters that are safe in a file name. */
export function hashName(text: string): string {
  return hashText(text).toString(36).padStart(11, '0');
}
