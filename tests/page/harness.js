// Starts the program under test, and a browser whose every console error fails the test.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, before, test } from 'node:test';

import { chromium } from 'playwright-core';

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
export function startBrowser() {
  const executablePath = onPath('chromium-headless-shell', 'chromium');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** Gives a function like `test`, whose body gets a page that has been opened at a link, and the list of errors. */
export function pageTests() {
  let server, browser;
  before(async () => {
    server = await startServer();
    browser = await startBrowser();
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));

  return (name, link, body) =>
    test(name, async () => {
      const context = await browser.newContext();
      context.setDefaultTimeout(Number(process.env.PEGS_PATIENCE_MS ?? 60_000));
      const faults = [];
      context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      context.on('weberror', (error) => faults.push(error.error().stack));
      context.on('request', (request) => request.url().startsWith(server.url) || faults.push(request.url()));
      try {
        const page = await context.newPage();
        await page.goto(server.url + link);
        await page.locator('nav [aria-current=true]').waitFor();
        await body(page, faults);
      } finally {
        await context.close();
        assert.deepEqual(faults, []);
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
