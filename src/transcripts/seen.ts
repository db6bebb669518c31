import { hashText } from '../text/hash.js';

const FIRST_SIZE = 1024;

/** A set of hashed keys at some sixteen bytes each. A `Set` of the millions of ids in a long history would not fit. */
export class Seen {
  private slots = new Float64Array(FIRST_SIZE);
  private size = 0;

  /** Adds the key, and says whether it is new. */
  add(key: string): boolean {
    if (this.size > this.slots.length * 0.75) this.grow();
    return this.insert(hashText(key) + 1);
  }

  private insert(hash: number): boolean {
    const { slots } = this;
    let place = hash % slots.length;
    for (; slots[place] !== 0; place = (place + 1) % slots.length) if (slots[place] === hash) return false;
    slots[place] = hash;
    this.size += 1;
    return true;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Float64Array(old.length * 2);
    this.size = 0;
    for (const hash of old) if (hash !== 0) this.insert(hash);
  }
}
