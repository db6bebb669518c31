// The dashboard in Debian's Chromium, timed inside the page. `.ci/setup/chromium.sh` installs that.
import { padSkills } from '../support/data.mjs';
import { median, percentile, printTable, withUser } from '../support/measure.mjs';
import { launchBrowser, whileRunning } from '../support/servers.mjs';

const STARTS = 3;
const PROMPTS = 8;
const WORDS = 12;

/** Runs in the page: the milliseconds from `act` until the selector is found. */
function installTimer() {
  window.timeUntil = (selector, act) =>
    new Promise((resolve) => {
      const start = act ? performance.now() : 0;
      new MutationObserver((_, observer) => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        resolve(performance.now() - start);
      }).observe(document, { subtree: true, childList: true, attributes: true });
      act?.();
    });
  window.enter = (selector, value) => {
    Object.assign(document.querySelector(selector), { value }).dispatchEvent(new Event('input'));
  };
  window.firstPage = Promise.all(['.attention', '.figure:first-child strong:not(.faint)'].map((one) => timeUntil(one)));
}

async function withDashboard(user, browser, work) {
  const page = await browser.newPage();
  await page.addInitScript(installTimer);
  let result;
  await whileRunning(user, ['ui', '--json', '--no-open'], async (said, listening) => {
    result = await work(page, JSON.parse(said).url, listening).finally(() => page.close());
  });
  return result;
}

async function opening(page, url, listening) {
  await page.goto(url);
  const [overview, counted] = await page.evaluate('firstPage');
  const library = await page.evaluate(`timeUntil('.skill-row', () => { location.hash = '#/library'; })`);
  const search = await page.evaluate(`timeUntil('.empty', () => enter('[type=search]', 'qqqq zzzz'))`);
  return { Listening: listening, Overview: overview, 'Skills counted': counted, Library: library, Search: search };
}

/** Each prompt is entered word by word, while the doctor is not at work. */
async function typing(page, url, prompts) {
  await page.goto(`${url}#/try`);
  await page.fill('textarea', 'first');
  await page.locator('.offer[aria-busy=false]').waitFor();
  const times = [];
  for (const words of prompts.map((prompt) => prompt.split(' ').slice(0, WORDS))) {
    for (let count = 1; count <= words.length; count++) {
      const both = (text) =>
        Promise.all([
          timeUntil('.offer[aria-busy=false]', () => undefined),
          timeUntil('.matches[aria-busy=false]', () => enter('textarea', text)),
        ]);
      times.push(await page.evaluate(both, words.slice(0, count).join(' ')));
    }
  }
  return ["The hook's offer", 'Matches'].map((name, place) => {
    const own = times.map((pair) => pair[place]);
    return { Shown: name, Inputs: own.length, Median: median(own), '95th percentile': percentile(own, 0.95) };
  });
}

export async function run({ data, skills = 10_000 }) {
  const browser = await launchBrowser();
  if (!browser) return console.log('\nRun .ci/setup/chromium.sh to measure the dashboard.');
  const prompts = data.queries.slice(0, PROMPTS).map(({ prompt }) => prompt.trim());
  try {
    await withUser(async (user) => {
      user.install(padSkills(data.skills, skills));
      const cold = await withDashboard(user, browser, opening);
      for (const args of [['route', 'first'], ['graph']]) user.run([...args, '--json']);
      const starts = [];
      for (let start = 0; start < STARTS; start++) starts.push(await withDashboard(user, browser, opening));
      const warm = Object.keys(cold).map((step) => [step, median(starts.map((times) => times[step]))]);
      printTable(`Opening with ${skills} skills, ms`, [
        { Cache: 'warm', ...Object.fromEntries(warm) },
        { Cache: 'empty', ...cold },
      ]);
      printTable('Typing a prompt, ms', await withDashboard(user, browser, (page, url) => typing(page, url, prompts)));
    });
  } finally {
    await browser.close();
  }
}
