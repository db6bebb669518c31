/** A name or tag as it is compared. */
export const plain = (name: string): string => name.normalize('NFC').toLowerCase().trim();
