import { expect, test } from 'vitest';
import { newAuthor } from '../sources/author.js';
import { pdfOf } from '../support/documents.js';
import { zipOf } from '../support/zip.js';

test('tesseract reads the thin pages once, in a file or an archive, and their text can be cited', () => {
  const pdf = pdfOf('The first page has plenty of words.', 'Harbour lights');
  const user = newAuthor({ 'scan.pdf': pdf, 'box.zip': zipOf({ 'inner.pdf': pdfOf('Distant bells') }) });
  user.json('corpus', 'build', '~/pile');
  expect(user.json('corpus', 'ocr', '~/pile/scan.pdf').pages).toMatchObject([{ page: 2, status: 'read' }]);
  expect(user.json('corpus', 'ocr', '~/pile/box.zip', '--member', 'inner.pdf').pages).toMatchObject([{ page: 1 }]);
  const withoutTesseract = { env: { PATH: user.home } };
  expect(user.json('corpus', 'ocr', '~/pile/scan.pdf', '--pages', '2', withoutTesseract).pages[0].status).toBe(
    'cached',
  );
  expect(user.json('corpus', 'status').awaitingOcr).toEqual([]);
  const card = user.json(
    'evidence',
    'add',
    '--source',
    '~/pile/scan.pdf',
    '--part',
    'OCR',
    '--quote',
    'Harbour lights',
  );
  expect(card).toMatchObject({ exit: 0, locator: { page: 2, part: 'OCR' } });
  expect(user.json('corpus', 'ocr', '~/pile/scan.pdf', '--pages', '9').error.code).toBe('no_such_page');
});

test('a file that hangs its reader fails alone', () => {
  const user = newAuthor({ 'a.html': '<div>'.repeat(2_000_000), 'b.txt': 'one', 'c.txt': 'two', 'd.txt': 'three' });
  user.write('~/.skillwright/config.yaml', { corpus: { secondsPerFile: 3 } });
  const { files } = user.json('corpus', 'build', '~/pile');
  expect(files.map(({ status, code }) => code ?? status)).toEqual([
    'extractor_timeout',
    'indexed',
    'indexed',
    'indexed',
  ]);
});
