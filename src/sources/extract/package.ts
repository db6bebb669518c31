// Office files and EPUBs are ZIPs of XML parts that name each other.

import path from 'node:path';
import querystring from 'node:querystring';
import { Parser } from 'htmlparser2';
import { checkSize } from '../../files/read.js';
import type { ZipMember } from '../../files/zip.js';
import { damaged, MAX_FILE_BYTES } from './section.js';
import { decodeBlocks } from './text.js';

export type Attributes = Record<string, string | undefined>;

/** Tags come without their namespace prefix. `text` is told which tag it stands in. */
export interface XmlVisitor {
  open?: (tag: string, attributes: Attributes) => void;
  text?: (text: string, tag: string | undefined) => void;
  close?: (tag: string) => void;
}

export interface Relation {
  /** The last word of its type, such as `slide`. */
  type: string;
  part: string;
}

const local = (tag: string): string => tag.slice(tag.indexOf(':') + 1);

/** The part that a reference in the part `from` leads to. */
export function resolvePart(from: string, reference: string): string {
  const target = URL.parse(reference, `file:///${encodeURI(from)}`)?.pathname ?? '';
  return querystring.unescape(target.slice(1)).normalize('NFC');
}

export class Package {
  private readonly members: Map<string, ZipMember>;

  constructor(
    readonly name: string,
    members: readonly ZipMember[],
  ) {
    this.members = new Map(members.map((member) => [member.path.toLowerCase(), member]));
  }

  has(part: string): boolean {
    return this.members.has(part.toLowerCase());
  }

  read(part: string): Buffer {
    const member = this.members.get(part.toLowerCase());
    if (!member) throw damaged(this.name, `lacks its part ${part}`);
    checkSize(`${part} in ${this.name}`, member.bytes, MAX_FILE_BYTES);
    return member.read();
  }

  visit(part: string, { open, text, close }: XmlVisitor): void {
    let current: string | undefined;
    const parser = new Parser(
      {
        onopentag(tag, attributes) {
          current = local(tag);
          open?.(current, attributes);
        },
        ontext: (words) => text?.(words, current),
        onclosetag(tag) {
          current = undefined;
          close?.(local(tag));
        },
      },
      { xmlMode: true },
    );
    for (const block of decodeBlocks(this.read(part), this.name)) parser.write(block);
    parser.end();
  }

  /** The attributes of each element of that name, in order. */
  elements(part: string, wanted: string): Attributes[] {
    const found: Attributes[] = [];
    this.visit(part, { open: (tag, attributes) => tag === wanted && found.push(attributes) });
    return found;
  }

  /** What an Office part refers to, by id. The part `''` is the package itself. */
  relations(part: string): Map<string | undefined, Relation> {
    const listing = path.posix.join(path.posix.dirname(part), '_rels', `${path.posix.basename(part)}.rels`);
    const inner = this.has(listing) ? this.elements(listing, 'Relationship').filter((one) => !one.TargetMode) : [];
    return new Map(
      inner.map(({ Id, Type = '', Target = '' }) => [
        Id,
        { type: path.posix.basename(Type), part: resolvePart(part, Target) },
      ]),
    );
  }

  /** The parts whose names fit, in the order of the numbers in them. */
  partsLike(pattern: RegExp): string[] {
    const parts = Array.from(this.members.values(), (member) => member.path).filter((part) => pattern.test(part));
    return parts.sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  }

  /** The parts that the elements of that name refer to, in order, each with its `name`. */
  listed(part: string, element: string): { name?: string; part: string }[] {
    const relations = this.relations(part);
    return this.elements(part, element).flatMap((attributes) => {
      const id = Object.keys(attributes).find((key) => key.endsWith(':id'));
      const relation = id && relations.get(attributes[id]);
      return relation ? [{ name: attributes.name, part: relation.part }] : [];
    });
  }
}
