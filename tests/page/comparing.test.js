// The memo comparison. Each one takes the server seconds, so tests that ask for the same one share its reply.
import assert from 'node:assert/strict';

import { delay, download, heights, PHONE } from './hands.js';
import { pageTests, shows } from './harness.js';

const test = pageTests();

const replies = new Map();

const compareOnlyOnce = (page) =>
  page.route('**/api/profile', async (sent) => {
    const request = sent.request().postData();
    if (!replies.has(request)) replies.set(request, await (await sent.fetch({ timeout: 0 })).text());
    await sent.fulfill({ body: replies.get(request) });
  });

test('the memos are named, explained and drawn', '#board=triangle&view=explore', async (page) => {
  await page.selectOption('#workload', 'curve');
  await page.click('#compare');
  await shows(page, '#memos svg text', /^Time against depth/);
  await shows(page, '#memos p', /[\d,]+ nodes without a memo, [\d,]+ with one/);
  assert.equal(await page.locator('#memos svg').first().locator('circle').count(), 6 * 5);
  await page.click('#memos summary >> text=The terms');
  await shows(page, '#memos dd', /^Asking the memo/);
});

test('a count that one memo cannot finish is still compared', '#board=triangle:6&view=explore', async (page) => {
  await page.selectOption('#workload', { label: 'Count every game' });
  await page.click('#compare');
  await shows(page, '#memos svg text', /would take about \d/);
  await shows(page, '#memos p', /^(hash|bitfield|lock-free) (won|took the least time)/);
});

test("a comparison has profile's own limit, sentences and set-up", '#board=triangle&view=explore', async (page) => {
  await compareOnlyOnce(page);
  for (const workload of ['first', 'depth']) {
    await page.selectOption('#workload', workload);
    await page.click('#compare');
    await shows(page, '#memos svg text', 'set-up');
    const report = await download(page, '#memos-files [aria-label="Download HTML"]');
    assert.match(report, new RegExp(`pegs profile triangle .*--workload ${workload}`));
    assert.doesNotMatch(report, /--time-limit/);
    const sentences = [...report.slice(0, report.indexOf('</main>')).matchAll(/<p[^>]*>(.*)<\/p>/g)].map((match) => match[1]);
    assert.deepEqual(await page.locator('#memos p').allTextContents(), sentences);
  }
});

test('a comparison has its intervals, its split, its report and its hits', '#board=triangle&view=explore', async (page) => {
  await compareOnlyOnce(page);
  await page.selectOption('#workload', 'depth');
  await page.click('#compare');
  await shows(page, '#memos svg text', /^×[\d.,]+ \([\d.,]+ to [\d.,]+\)/);
  await shows(page, '#memos svg text', 'look-ups');
  assert.match(await download(page, '#memos-files [aria-label="Download HTML"]'), /^<!doctype html>/i);
  const [names, ...rows] = (await download(page, '#memos-files button >> nth=0')).split('\n').map((line) => line.split(','));
  assert.ok(rows.find(([, memo]) => memo === 'hash')[names.indexOf('hits')] > 0);
});

test('the file of memos keeps those that were stopped', '#board=frogs&view=explore', async (page) => {
  await page.click('#compare');
  await page.locator('#memos-files button').first().waitFor();
  assert.match(await download(page, '#memos-files button >> nth=0'), /^first,lock-free,1,,"skipped.*,frogs,/m);
});

test('a comparison goes on in another view', '#board=triangle&view=explore', async (page) => {
  await compareOnlyOnce(page);
  const release = await delay(page, 'profile');
  await page.click('#compare');
  await page.click('#show-play');
  release();
  await page.click('#show-explore');
  await shows(page, '#memos svg text', 'hash');
});

test('a comparison has the server to itself', '#board=english&start=c3&view=explore', async (page) => {
  await page.click('#pairs-job >> text=Count it');
  await page.locator('#pairs-job progress').waitFor();
  await page.selectOption('#workload', 'whole');
  await page.click('#compare');
  await shows(page, '#pairs-job', /waiting for another job/);
  await page.click('#memos-job button');
  await shows(page, '#pairs-job', /^Counting(?!: waiting)/);
});

test('on a phone, wide tables say that they scroll', '#board=triangle&view=explore', async (page) => {
  await compareOnlyOnce(page);
  await page.setViewportSize(PHONE);
  await page.click('#compare');
  for (const card of ['#pairs', '#memos']) {
    const frame = page.locator(`${card} .scroll.overflows`).first();
    assert.match(await frame.evaluate((each) => globalThis.getComputedStyle(each, '::before').content), /Scroll/);
  }
});

test('a card shrinks when what it held is closed or gone', '#board=triangle&view=explore', async (page) => {
  await compareOnlyOnce(page);
  await shows(page, '#totals dd', /^10/);
  await page.locator('#pairs .matrix').waitFor();
  const closed = (await heights(page))[3];
  await page.click('#pairs summary');
  const release = await delay(page, 'count');
  await page.click('#pairs [title^="c5 to c5"]');
  await shows(page, '#totals-title', /c5/);
  await page.click('#pairs summary');
  const isClosed = (height) => globalThis.document.getElementById('pairs').parentElement.offsetHeight === height;
  await page.waitForFunction(isClosed, closed);
  release();
  await page.click('#compare');
  await page.locator('#memos svg').first().waitFor();
  const full = (await heights(page)).at(-1);
  await page.click('#starts [data-hole=a1]');
  await page.waitForFunction((most) => globalThis.document.getElementById('memos').parentElement.offsetHeight < most, full);
});
