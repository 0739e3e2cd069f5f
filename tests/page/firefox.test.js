// The page in Firefox. Playwright drives only its own build of that, so these tests use Puppeteer.
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';

import puppeteer from 'puppeteer-core';

import { grouped, onPath, pegs, startServer } from './harness.js';

// Without these, much of the processor time goes to processes and services that the page never uses.
const LEAN = {
  'browser.newtab.preload': false,
  'browser.newtabpage.enabled': false,
  'browser.download.alwaysOpenPanel': false,
  'dom.ipc.processCount': 1,
  'dom.ipc.processPrelaunch.enabled': false,
  'extensions.webextensions.remote': false,
  'fission.autostart': false,
  'layout.frame_rate': 10,
  'network.process.enabled': false,
};

let server, browser, folder;
let opened = 0;
before(async () => {
  server = await startServer();
  folder = await mkdtemp(join(tmpdir(), 'pegs-'));
  browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: onPath('firefox-esr', 'firefox'),
    extraPrefsFirefox: { ...LEAN, 'browser.download.dir': folder, 'browser.download.folderList': 2 },
    defaultViewport: { width: 1200, height: 900 },
    timeout: 120_000,
  });
});
after(() => Promise.all([browser?.close(), server?.stop()]).then(() => rm(folder, { recursive: true })));

/** All tests use the first tab. An address that differed only after the # would not load the page again. */
async function open(link) {
  const [page] = await browser.pages();
  await page.goto(`${server.url}?${++opened}${link}`);
  return page;
}

const click = async (page, selector) => (await page.waitForSelector(selector)).click();
const shows = (page, selector, text) =>
  page.waitForFunction((where, what) => globalThis.document.querySelector(where)?.textContent.includes(what), {}, selector, text);

async function saved(name) {
  let text = '';
  for (let tries = 0; tries < 300 && !text; tries++) {
    await setTimeout(100);
    text = await readFile(join(folder, name), 'utf8').catch(() => '');
  }
  return text;
}

test('Firefox: a game is won', async () => {
  const page = await open('#board=triangle:4&start=a2');
  for (const [from, to] of pegs('solve', 'triangle:4', '--start', 'a2').jumps.map((jump) => jump.split('-'))) {
    await click(page, `#play-board .movable[data-hole=${from}]`);
    await click(page, `#play-board .landing[data-hole=${to}]`);
    await page.waitForSelector(`#play-board .filled[data-hole=${to}]`);
  }
  await shows(page, '#status', 'You won');
});

test('Firefox: a search is watched', async () => {
  const page = await open('#board=triangle&view=watch');
  await page.waitForSelector('#search-none .tree path');
  await click(page, '#watch-step');
  await shows(page, '#search-none .caption', 'Try a3-a1');
  await click(page, '#watch-skip');
  const { nodes } = pegs('solve', 'triangle', '--plain', '--order', 'compass');
  await shows(page, '#search-none .caption', `Solved, after entering ${grouped(nodes)} nodes`);
});

test('Firefox: a file is saved', async () => {
  const page = await open('#board=triangle&view=explore');
  await shows(page, '#totals', 'Fewest moves10');
  await click(page, '#totals-files button');
  assert.match(await saved('pegs-triangle-a1-any-totals.csv'), /^568630,29760,3016,1544,0\.0068\d+,10,triangle,/m);
});

test('Firefox: a picture is saved as PNG', async () => {
  const page = await open('#board=triangle&jumps=a3-a1');
  await shows(page, '#pegs-left', '13');
  await click(page, '#save-png');
  assert.match(await saved('pegs-triangle-a1-any-game.png'), /^.PNG/);
});
