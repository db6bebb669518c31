import fs from 'node:fs';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { author, wordCases } from '../evals/kit.js';
import { openDashboard } from '../support/dashboard.js';
import { CHAT, converse, daysAgo, using } from '../support/transcripts.js';
import { newUser, skillText } from '../support/user.js';

const ROOT = '~/.claude/skills';
const CSV = 'Cleans a CSV file: headers, duplicates and dates. Use when a CSV export is messy.';
const MARKUP = '<img src=x onerror=alert(1)>';
const PAGES = ['Overview', 'Library', 'Try a prompt', 'Map', 'Review', 'Evals', 'Workspace', 'History'];

let browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: '/usr/bin/chromium', args: ['--disable-gpu'] });
});
afterAll(() => browser?.close());

/** The user's dashboard in a tab. `faults` gathers console errors, alerts and requests to anywhere else. */
async function visit(user, options) {
  const { url } = await openDashboard(user);
  const page = await browser.newPage({ locale: 'en-GB', ...options });
  onTestFinished(() => page.close());
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(`a script ran: ${dialog.message()}`) && dialog.dismiss());
  await page.route(
    ({ origin }) => origin !== url.origin,
    (route) => faults.push(route.request().url()) && route.abort(),
  );
  await page.goto(url.href);
  const see = (text) => page.getByText(text).first().waitFor();
  const press = (name, role = 'button') => page.getByRole(role, { name }).last().click();
  const settle = () => page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
  async function open(name) {
    await page.locator('.side nav').getByRole('link', { name }).click();
    await page.getByRole('heading', { level: 1, name }).waitFor();
    await settle();
  }
  /** The page as it stands has no serious fault of accessibility, no stranger's element, and fits the window. */
  async function audit() {
    await settle();
    if (!(await page.evaluate('Boolean(window.axe)'))) await page.evaluate(axe.source);
    const { violations } = await page.evaluate('axe.run({ preload: false, resultTypes: ["violations"] })');
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect.soft(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
    expect.soft(await page.locator('main :is(img, script, iframe, [href^=javascript])').count()).toBe(0);
    expect
      .soft(await page.evaluate('document.documentElement.scrollWidth - innerWidth'), page.url())
      .toBeLessThanOrEqual(0);
  }
  return { page, faults, see, press, open, audit };
}

test('with nothing installed every page teaches, on a phone, in the dark and in Chinese', async () => {
  const phone = { viewport: { width: 375, height: 700 }, colorScheme: 'dark' };
  const { page, faults, see, press, open, audit } = await visit(newUser(), phone);
  for (const name of PAGES) {
    await open(name);
    await page.locator('.empty').waitFor();
    await audit();
  }
  expect(page.url()).not.toContain('token');
  await press('中文');
  await page.reload();
  await see('还没有任何更改');
  await page.keyboard.press('2');
  await see('还没有技能');
  expect(faults).toEqual([]);
});

test('finds, reads, marks and fixes a skill, shows a changed plan again, and undoes the fix', async () => {
  const user = newUser();
  const write = (body) =>
    user.write(`${ROOT}/csv-cleanup/SKILL.md`, `\ufeff${skillText('csv-cleanup', CSV, { body })}`);
  const file = write('# Steps\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\nRun the `csv-report` skill afterwards.');
  user.skill(`${ROOT}/csv-report`, 'Writes a report from a clean CSV file. Use when figures need a summary.');
  for (let number = 100; number < 170; number++) user.skill(`${ROOT}/filler-${number}`, `Does chore ${number}.`);
  converse(user, 'claude', [
    { ...using('csv-cleanup'), offer: ['csv-cleanup'] },
    { ...CHAT, offer: ['csv-report'] },
  ]);
  const { page, faults, see, press, open, audit } = await visit(user);
  await see('with a fix');
  await page.getByRole('img', { name: /Offers taken by week.* 1\/2$/ }).waitFor();
  await audit();

  await open('Try a prompt');
  await page.keyboard.type('clean up the duplicates in this messy CSV export');
  await see('The hook speaks');
  await see('Skillwright suggests');
  await audit();
  await press('Right: csv-cleanup');
  await see('Learned');
  expect(user.json('feedback', '--list').learned).toContainEqual(
    expect.objectContaining({ skill: 'csv-cleanup', verdict: 'right' }),
  );

  await open('Map');
  await page.locator('.canvas canvas').first().waitFor();
  await press('Zoom in');
  await audit();

  await open('Library');
  expect(await page.locator('.skill-row').count()).toBeLessThan(50);
  await page.keyboard.press('End');
  await see('filler-169');
  await page.keyboard.press('/');
  await page.keyboard.type('MESSY');
  await expect.poll(() => page.locator('.skill-row').count()).toBe(1);
  await audit();
  await page.locator('.skill-row').click();
  await page.getByRole('cell', { name: '2' }).waitFor();
  await page.getByRole('link', { name: 'csv-report' }).first().waitFor();
  await audit();
  expect(await page.locator('.scores details').count()).toBe(9);
  await press('Pinned', 'switch');
  await page.getByRole('switch', { name: 'Pinned', checked: true }).waitFor();
  await page.getByLabel('Add a tag').fill('数据');
  await page.keyboard.press('Enter');
  await page.getByLabel('Remove the tag 数据').waitFor();
  expect(user.json('list', '--tag', '数据').skills).toMatchObject([{ name: 'csv-cleanup', pinned: true }]);
  expect(faults).toEqual([]);

  await press(/^Fix \d/);
  await page.locator('dialog .diff').waitFor();
  await audit();
  write('Edited meanwhile.');
  await press('Apply');
  await see('has changed since it was shown');
  expect(user.read(file)).toMatch(/^\ufeff/);
  // The browser logs every refusal.
  expect(faults.splice(0)).toEqual([expect.stringContaining('409')]);
  await press('Apply');
  await see('Done: Fix 1 skill');
  expect(user.read(file)).toBe(skillText('csv-cleanup', CSV, { body: 'Edited meanwhile.' }));

  await open('History');
  await audit();
  await press('Undo: Fix 1 skill');
  await page.locator('dialog .primary').click();
  await see('undone by 2');
  expect(user.read(file)).toMatch(/^\ufeff/);
  expect(faults).toEqual([]);
});

test('reviews by keyboard alone, and markup in a name, a body or a transcript stays text', async () => {
  const user = newUser();
  fs.chmodSync(user.write('~/bin/crontab', '#!/bin/sh\necho "no crontab for you" >&2; exit 1\n'), 0o755);
  user.env.PATH = user.path('~/bin');
  const body = `<script>alert(2)</script>\n\n${MARKUP} [link](javascript:alert(3)) ![picture](/picture.png)`;
  user.skill(`${ROOT}/marked`, `Handles markup. ${MARKUP}`, { name: MARKUP, body });
  for (const name of ['first', 'second']) user.skill(`${ROOT}/${name}`);
  converse(user, 'claude', [CHAT], { at: daysAgo(45) });
  converse(user, 'claude', [using('<script>alert(4)</script>')], { at: daysAgo(2) });
  user.run('gc', 'first', 'second', '--propose');
  const { page, faults, see, open, audit } = await visit(user, { colorScheme: 'dark' });
  await see('<script>alert(4)</script>');
  await audit();
  await open('Library');
  await page.getByRole('link', { name: MARKUP }).click();
  await page.getByRole('heading', { name: MARKUP }).waitFor();
  await see('<script>alert(2)</script>');
  await audit();

  await page.keyboard.press('5');
  await page.getByRole('heading', { name: 'Retire first' }).waitFor();
  await audit();
  for (const [keys, reason, done] of [
    ['jr', 'Needed each quarter', 'Rejected: Retire second'],
    ['a', 'Never used', 'Done: Retire first'],
  ]) {
    await page.keyboard.type(keys, { delay: 100 });
    await page.locator('dialog .primary').waitFor();
    await page.keyboard.type(`${reason}\n`);
    await see(done);
    await page.locator('.queue').getByText(done.split(': ')[1]).waitFor({ state: 'detached' });
  }
  expect(user.json('proposal', 'list', '--all').proposals).toMatchObject([
    { skill: 'first', state: 'approved', decision: { reason: 'Never used', change: '1' } },
    { skill: 'second', state: 'rejected', decision: { reason: 'Needed each quarter' } },
  ]);
  expect([user.exists(`${ROOT}/first`), user.exists(`${ROOT}/second`)]).toEqual([false, true]);
  expect(faults).toEqual([]);
});

test('shows an eval and its workspace, takes a blind choice, and promotes', async () => {
  const user = author({ cases: wordCases(10, { split: 'held-out', requirements: ['R1'] }), current: MARKUP });
  user.run('requirement', 'add', 'Recites every word', '--accept', 'Each case passes', { cwd: 'notes' });
  const { files } = user.judge();
  const { page, faults, see, press, open, audit } = await visit(user, { viewport: { width: 375, height: 700 } });
  await open('Workspace');
  await see('Recites every word');
  await see('0 / 1');
  await audit();
  await open('Evals');
  await press('notes', 'link');
  await page.getByRole('heading', { name: 'Keep' }).waitFor();
  await page.locator('summary').first().click();
  await see(MARKUP);
  await audit();

  await press('Blind comparison');
  await see('1 / 10');
  await audit();
  await page.keyboard.press('t');
  await see('2 / 10');
  expect(JSON.parse(user.read(`${files.folder}/feedback.json`)).reviews).toMatchObject([{ comparison: 'tie' }]);
  await press('Results');
  await press('Promote');
  await page.locator('dialog .primary').click();
  await see('Done: Promote');
  expect(user.read('notes/SKILL.md')).toBe(user.read('next/SKILL.md'));
  await open('Workspace');
  await see('1 / 1');
  expect(faults).toEqual([]);
});

test('a shadowed copy is red only if its text differs', async () => {
  const user = newUser();
  for (const root of ['~/.gemini/skills', '.gemini/skills']) user.skill(`${root}/csv`, CSV);
  const { page, see } = await visit(user);
  await see('1 not needed');
  expect(await page.locator('.shares .bad').count()).toBe(0);
  user.skill('.gemini/skills/csv', 'Splits a CSV file by a column.');
  await page.reload();
  await see('1 shadowed');
  expect(await page.locator('.shares .bad').count()).toBe(1);
});
