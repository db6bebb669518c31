/** The word in lower case, without spaces, hyphens and underscores. */
export const squeeze = (word: string): string => word.toLowerCase().replace(/[\s_-]/g, '');

/** Whether one letter added, dropped or changed, or two swapped, make one word the other. */
function isOneSlipApart(a: string, b: string): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const [restA, restB] = [a.slice(same), b.slice(same)];
  const isSwap = restA[0] === restB[1] && restA[1] === restB[0] && restA.slice(2) === restB.slice(2);
  return isSwap || restA.slice(1) === restB.slice(1) || restA.slice(1) === restB || restA === restB.slice(1);
}

/** The known word that the typed one was probably meant to be. Short words are too easily each other. */
export function meantWord(typed: string, known: readonly string[]): string | undefined {
  const plain = squeeze(typed);
  return known.find((word) => squeeze(word) === plain || (word.length > 5 && isOneSlipApart(plain, squeeze(word))));
}

/** The names to suggest for one that is unknown: those that hold it, or else one that it is a slip for. */
export function namesLike(typed: string, known: readonly string[]): string[] {
  const holding = known.filter((name) => squeeze(name).includes(squeeze(typed)));
  const meant = holding.length === 0 && meantWord(typed, known);
  return meant ? [meant] : holding;
}
