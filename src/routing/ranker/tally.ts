/** Sums amounts by 32-bit key, in typed arrays that are used again for each document. */
export class Tally {
  /** Entries in the order of first use. */
  keys = new Int32Array(0);
  amounts = new Float32Array(0);
  /** All the marks that were added with each entry. */
  marks = new Uint8Array(0);
  size = 0;
  /** Open addressing: an entry's position plus one, or zero. */
  private slots = new Int32Array(0);
  private mask = 0;

  /** Empties the tally and makes room for at most this many keys. */
  reset(capacity: number): void {
    const slotCount = 2 ** Math.ceil(Math.log2(2 * capacity + 2));
    if (slotCount > this.slots.length) {
      this.slots = new Int32Array(slotCount);
      this.keys = new Int32Array(slotCount / 2);
      this.amounts = new Float32Array(slotCount / 2);
      this.marks = new Uint8Array(slotCount / 2);
    } else this.slots.fill(0, 0, slotCount);
    this.mask = slotCount - 1;
    this.size = 0;
  }

  add(key: number, amount: number, mark: number): void {
    let slot = key & this.mask;
    let entry = (this.slots[slot] as number) - 1;
    while (entry >= 0 && this.keys[entry] !== key) {
      slot = (slot + 1) & this.mask;
      entry = (this.slots[slot] as number) - 1;
    }
    if (entry < 0) {
      this.slots[slot] = this.size + 1;
      this.keys[this.size] = key;
      this.amounts[this.size] = amount;
      this.marks[this.size++] = mark;
    } else {
      this.amounts[entry] = (this.amounts[entry] as number) + amount;
      this.marks[entry] = (this.marks[entry] as number) | mark;
    }
  }
}
