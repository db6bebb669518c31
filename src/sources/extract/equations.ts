// Word's equations as a line of text.

const AROUND = new Map([
  ['num', ['(', ')']],
  ['den', ['/(', ')']],
  ['sup', ['^(', ')']],
  ['sub', ['_(', ')']],
]);

/** A root, or a pair of brackets, which has operands. */
interface Structure {
  tag: string;
  before: string;
  after: string;
  operands: number;
}

/** Says what stands at each tag of a document, if that is a part of an equation. */
export class Equations {
  private readonly open: Structure[] = [];
  /** The tags around the present one. */
  private readonly path: string[] = [];

  enter(tag: string, { 'm:val': sign = '' }: Record<string, string | undefined>): string | undefined {
    const structure = this.open.at(-1);
    const isOperand = tag === 'e' && structure?.tag === this.path.at(-1);
    this.path.push(tag);
    if (tag === 'rad' || tag === 'd')
      this.open.push({ tag, before: tag === 'rad' ? '√(' : '(', after: ')', operands: 0 });
    else if (structure && tag === 'begChr') structure.before = sign;
    else if (structure && tag === 'endChr') structure.after = sign;
    else if (structure && isOperand && structure.operands++ === 0) return structure.before;
    return tag === 'e' || tag === 'deg' ? ' ' : AROUND.get(tag)?.[0];
  }

  leave(tag: string): string | undefined {
    this.path.pop();
    return tag === 'rad' || tag === 'd' ? this.open.pop()?.after : AROUND.get(tag)?.[1];
  }
}
