import { oneLine } from '../../text/format.js';

/** A phrase by which each common licence is known. One that quotes another comes before it. */
const PHRASES: [RegExp, string][] = [
  [/GNU AFFERO GENERAL PUBLIC LICENSE,? Version 3/i, 'AGPL-3.0'],
  [/GNU LESSER GENERAL PUBLIC LICENSE,? Version 3/i, 'LGPL-3.0'],
  [/GNU LESSER GENERAL PUBLIC LICENSE,? Version 2\.1/i, 'LGPL-2.1'],
  [/GNU GENERAL PUBLIC LICENSE,? Version 3/i, 'GPL-3.0'],
  [/GNU GENERAL PUBLIC LICENSE,? Version 2/i, 'GPL-2.0'],
  [/Mozilla Public License,? (?:Version|v\.) 2\.0/i, 'MPL-2.0'],
  [/Apache License,? (?:Version )?2\.0/i, 'Apache-2.0'],
  [/Redistribution and use in source and binary forms.{1,1200}endorse or promote/i, 'BSD-3-Clause'],
  [/Redistribution and use in source and binary forms/i, 'BSD-2-Clause'],
  [/\bMIT Licen[cs]e|Permission is hereby granted, free of charge/i, 'MIT'],
  [/Permission to use, copy, modify, and(?:\/or)? distribute this software for any purpose/i, 'ISC'],
  [/free and unencumbered software released into the public domain/i, 'Unlicense'],
  [/CC0 1\.0/, 'CC0-1.0'],
  [/Attribution-NonCommercial/i, 'CC-BY-NC'],
  [/Attribution-ShareAlike 4\.0/i, 'CC-BY-SA-4.0'],
  [/Commons Attribution 4\.0|^Attribution 4\.0/i, 'CC-BY-4.0'],
];
const SPDX = /SPDX-License-Identifier:\s*([\w.+-]+(?: (?:AND|OR|WITH) [\w.+-]+)*)/;
/** Further down, a licence is more likely to be naming others. */
const HEAD_LENGTH = 3000;

/** The licence that a text states at its start, by its SPDX name. Of several, the one that it names first. */
export function licenceIn(text: string): string | undefined {
  const head = oneLine(text.slice(0, HEAD_LENGTH));
  const found = PHRASES.map(([phrase, name]) => ({ name, place: head.search(phrase) })).filter(
    ({ place }) => place >= 0,
  );
  return SPDX.exec(head)?.[1] ?? found.sort((a, b) => a.place - b.place)[0]?.name;
}
