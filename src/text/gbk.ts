/** ASCII, and GBK's commonest characters and its punctuation. The end may be cut inside a character. */
const COMMON_CHINESE = /^(?:[^\x80-\xff]|[\xa1\xa3\xb0-\xd7][\xa1-\xfe])*[\x80-\xff]?$/;

/** Whether bytes that are not UTF-8 spell Chinese words in GBK. A few words are too little for a detector's statistics. */
export function readsAsGbk(bytes: Buffer): boolean {
  const text = bytes.toString('latin1');
  return /[\x80-\xff]{4}/.test(text) && COMMON_CHINESE.test(text);
}
