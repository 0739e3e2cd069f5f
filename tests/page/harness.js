// Starts the program under test, and a browser whose every console error fails the test.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, before, test } from 'node:test';

export const PEGS = process.env.PEGS ?? 'build/pegs';

/** The JSON that the command line gives, as the page's oracle. */
export const pegs = (...words) => JSON.parse(execFileSync(PEGS, [...words, '--json'], { encoding: 'utf8' }));

export const grouped = (count) => BigInt(count).toLocaleString('en');

export async function startServer() {
  const child = spawn(PEGS, ['serve', '--port', '0', '--json'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  assert.equal(typeof line, 'string', 'pegs serve ended without printing its address');
  const stop = async () => {
    child.kill('SIGINT');
    return (await exited)[0];
  };
  return { ...JSON.parse(line), stop };
}

/** The first of these programs that is on PATH. */
export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert.ok(found, `${names[0]} is not on PATH`);
  return found;
}

/** The headless shell needs half the processor time of the whole browser, which is all that Ubuntu has. */
async function startBrowser() {
  const { chromium } = await import('playwright-core'); // It is slow to load, and not every test needs it.
  const executablePath = onPath('chromium-headless-shell', 'chromium');
  const args = ['--disable-gpu', '--disable-software-rasterizer', '--disable-quic', '--enable-features=NetworkServiceInProcess2'];
  return chromium.launch({ executablePath, args });
}

const SCREEN = { width: 1280, height: 720 };

/**
 * Opens a link as a new tab would. A new tab would need a new process, which costs more than most tests do.
 * Pieces do not fly unless a test asks for that, since each frame is painted without a GPU.
 */
async function openAfresh(page, devTools, url) {
  const context = page.context();
  await Promise.all([
    ...context.pages().map((other) => other === page || other.close()),
    context.clearPermissions(),
    page.unrouteAll({ behavior: 'ignoreErrors' }),
    page.setViewportSize(SCREEN),
    page.emulateMedia({ reducedMotion: 'reduce' }),
    devTools.send('Storage.clearDataForOrigin', { origin: new URL(url).origin, storageTypes: 'local_storage' }),
  ]);
  await page.goto(url);
  await page.locator('nav [aria-current=true]').waitFor();
  await devTools.send('Page.resetNavigationHistory');
}

/** Gives a function like `test`, whose body gets a page that has been opened at a link, and the list of errors. */
export function pageTests() {
  let server, browser, page, devTools;
  let opened = 0;
  const faults = [];
  before(async () => {
    server = await startServer();
    browser = await startBrowser();
    const context = await browser.newContext({ viewport: SCREEN, reducedMotion: 'reduce' });
    context.setDefaultTimeout(Number(process.env.PEGS_PATIENCE_MS ?? 60_000));
    context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    context.on('weberror', (error) => faults.push(error.error().stack));
    context.on('request', (request) => request.url().startsWith(server.url) || faults.push(request.url()));
    page = await context.newPage();
    devTools = await context.newCDPSession(page);
  });
  after(async () => {
    await browser?.close();
    await server?.stop();
    assert.deepEqual(faults, []);
  });

  return (name, link, body) =>
    test(name, async () => {
      try {
        // An address that differed only after the # would not load the page again.
        await openAfresh(page, devTools, `${server.url}?${++opened}${link}`);
        await body(page, faults);
      } finally {
        assert.deepEqual(faults.splice(0), []);
      }
    });
}

/** Waits until an element has a text: all of it for a string, or a match for a pattern. */
export async function shows(page, selector, text) {
  const whole = typeof text === 'string' ? new RegExp(`^${text.replace(/[^\w ]/g, '\\$&')}$`) : text;
  try {
    await page.locator(selector).filter({ hasText: whole, visible: true }).first().waitFor();
  } catch {
    assert.fail(`${selector} should show ${text}, but has: ${await page.locator(selector).allTextContents()}`);
  }
}
