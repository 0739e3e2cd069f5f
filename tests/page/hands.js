// What a user does on the page.
import { readFile } from 'node:fs/promises';

export const PHONE = { width: 390, height: 844 };

export const hole = (page, name) => page.locator(`#play-board [data-hole=${name}]`);
export const holes = (page, kind) =>
  page.locator(`#play-board .hole.${kind}`).evaluateAll((all) => all.map((each) => each.dataset.hole));
export const nodes = (memo) => `#search-${memo} .tally div:first-child dd`;
export const heights = (page) => page.locator('#explore .card').evaluateAll((all) => all.map((card) => card.offsetHeight));

export async function play(page, jumps) {
  for (const jump of jumps) {
    const [from, to] = jump.split('-');
    await hole(page, from).and(page.locator('.movable')).click();
    await hole(page, to).and(page.locator('.landing')).click();
    await hole(page, to).and(page.locator('.filled')).waitFor();
  }
}

export async function download(page, selector, encoding = 'utf8') {
  const [file] = await Promise.all([page.waitForEvent('download'), page.click(selector)]);
  return readFile(await file.path(), encoding);
}

/** Holds up a route's requests, until the function that it gives is called. */
export async function delay(page, route) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/api/${route}`, (sent) => released.then(() => sent.fallback()).catch(() => {}));
  return release;
}

/** Answers a route in the server's place: every time, or so many times. */
export const answerWith = (page, route, json, times) =>
  page.route(`**/api/${route}`, (sent) => sent.fulfill({ body: `${JSON.stringify(json)}\n` }), { times });
