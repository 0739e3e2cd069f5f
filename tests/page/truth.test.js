// The screen says nothing untrue or stale.
import assert from 'node:assert/strict';

import { answerWith, download, hole, nodes } from './hands.js';
import { grouped, pageTests, pegs, shows } from './harness.js';

const test = pageTests();

async function typeSize(page, text) {
  await page.fill('#size', text);
  await page.press('#size', 'Enter');
}

test('a size that is refused leaves the bar true', '#board=triangle', async (page) => {
  await typeSize(page, '20');
  await shows(page, '#problem', /128/);
  assert.equal(await page.inputValue('#size'), '5');
});

test('a server that does not answer leaves the bar true', '#board=triangle', async (page) => {
  await page.route('**/api/game', (route) => route.fulfill({ body: '' }));
  await page.selectOption('#start', 'c5');
  await shows(page, '#problem', /does not answer/);
  assert.equal(await page.inputValue('#start'), 'a1');
});

test('the advice for a size works in its field', '#board=triangle', async (page) => {
  await typeSize(page, 'triangle:6');
  await shows(page, '#pegs-left', '20');
});

test('the solver takes what the hints know', '#board=english&jumps=d2-d4,d5-d3,b4-d4,d3-d5', async (page) => {
  await answerWith(page, 'solve', { outcome: 'unknown', reason: 'it was asked' });
  await page.check('#hints-on');
  await page.locator('#solutions-left').waitFor();
  await page.click('#solve');
  await shows(page, '#solve-note', /There is no solution from here/);
  await page.click('#undo');
  await page.locator('#hints .choices').waitFor();
  await page.click('#solve');
  await shows(page, '#solve-note', /A solution lies ahead: 28 jumps/);
});

test('a hint that ran out of time can be tried again', '#board=triangle', async (page) => {
  await answerWith(page, 'hints', { error: { kind: 'limit', limit: 'time', message: 'the time limit of 20 s was reached' } }, 1);
  await page.check('#hints-on');
  await page.click('text=Count again');
  await shows(page, '#solutions-left', '29,760');
});

test('the heat map stays put while the totals are counted', '#board=triangle:6&view=explore', async (page) => {
  await page.locator('#levels .bar').first().waitFor();
  await page.locator('#starts .board').waitFor();
  await page.route('**/api/count', () => {});
  const top = () => page.locator('#starts .board').evaluate((map) => map.getBoundingClientRect().top + globalThis.scrollY);
  const before = await top();
  await page.click('#starts [data-hole=b3]');
  await shows(page, '#totals-title', /b3/);
  assert.equal(await top(), before);
  await page.locator('#totals-job progress').waitFor();
  assert.equal(await top(), before);
});

test('the file of totals has them, and says whose they are', '#board=triangle&finish=c5&view=explore', async (page) => {
  await shows(page, '#totals dd', '568,630');
  const [names, values] = (await download(page, '#totals-files button >> nth=0')).split('\n').map((line) => line.split(','));
  const row = Object.fromEntries(names.map((name, index) => [name, values[index]]));
  assert.deepEqual([row.games, row.solutions, row.board, row.start, row.finish], ['568630', '16128', 'triangle', 'a1', 'c5']);
});

test('a large map is not begun unasked', '#board=french&view=explore', async (page) => {
  await shows(page, '#starts-job', /about \d+ billion positions/);
  await shows(page, '#starts-job button', 'Try anyway');
});

test('"Pick a hole" waits for the map', '#board=triangle', async (page) => {
  await page.route('**/api/count', () => {});
  await page.click('#show-explore');
  await shows(page, '#starts-note', /anywhere\.$/);
});

test('a complaint about a drawing goes with its cause', '', async (page) => {
  await page.click('#open-draw');
  await page.click('#draw-clear');
  await page.click('#draw-use');
  await shows(page, '#draw-problem', /no holes/);
  await page.click('#draw-board [data-hole="row 1, place 1"]');
  assert.equal(await page.textContent('#draw-problem'), '');
  await page.click('#draw >> text=Cancel');
  await page.locator('#draw').waitFor({ state: 'hidden' });
});

test('Step stops a skip, and "Cancelled." does not outlive it', '#board=french&view=watch', async (page) => {
  await page.click('#watch-step');
  await shows(page, nodes('none'), '1');
  await page.click('#watch-skip');
  await shows(page, '#watch-job .note', /nodes/);
  await page.click('#watch-step');
  assert.equal(await page.textContent('#watch-job'), '');
  await page.click('#watch-skip');
  await page.click('#watch-job button');
  await shows(page, '#watch-job', 'Cancelled.');
  await page.click('#watch-step');
  assert.equal(await page.textContent('#watch-job'), '');
});

test('a start with no jump is called that', '#board=x.x&view=watch', async (page) => {
  await page.click('#watch-skip');
  await shows(page, '#search-none .caption', 'No solution: there is no jump to try.');
});

test('the scale leaves "Every digit" open', '#board=triangle&view=explore', async (page) => {
  await page.click('text=Every digit');
  await page.check('#log-scale');
  assert.equal(await page.locator('#levels-card details').getAttribute('open'), '');
});

test('a name is pasted with its line end', '#board=triangle', async (page) => {
  await page.click('#open-paste');
  await page.fill('#diagram', 'english\n');
  await page.click('#paste-use');
  await shows(page, '#pegs-left', '32');
});

test('the focus stays on a board that changes', '#board=triangle', async (page) => {
  await hole(page, 'b2').focus();
  await page.evaluate(() => (globalThis.location.hash = '#board=english'));
  await shows(page, '#pegs-left', '32');
  assert.equal(await page.locator('#play-board :focus').count(), 1);
});

for (const board of ['french', 'european', 'diamond', 'rect']) {
  test(`${board} says that it cannot be won, and offers a vacancy that can`, `#board=${board}`, async (page) => {
    await shows(page, '#status', /cannot be won/);
    await page.click('#offer >> text=which can be solved');
    await shows(page, '#status', /until one is left/);
    assert.equal(await page.textContent('#offer'), '');
    assert.equal(pegs('solve', board, '--start', await page.inputValue('#start')).outcome, 'solved');
  });
}

test('the hexagon, which no vacancy solves, offers none', '#board=hexagon', async (page) => {
  assert.equal(pegs('count', 'hexagon', '--start', 'all').total.solutions, '0');
  await shows(page, '#status', /cannot be won/);
  await shows(page, '#offer', /No single vacancy/);
});

test('a count that is too big has one figure for its memory', '#board=wiegleb&view=explore', async (page) => {
  await shows(page, '#totals-job', /positions up to symmetry, and counting every game may need/);
  const figures = async () => (await page.textContent('#totals-job')).match(/[\d.]+ GiB/g);
  const before = await figures();
  await page.click('#totals-job >> text=Try anyway');
  await shows(page, '#totals-job', /needs more memory than the page allows/);
  assert.equal(before.length, 1);
  assert.deepEqual(await figures(), before);
});

const LATE = { kind: 'limit', limit: 'time', message: 'the time limit of 120 s was reached' };

/** Answers those counts in the server's place that have this value in a field. */
const answerCounts = (page, field, value, json) =>
  page.route('**/api/count', (sent) =>
    sent.request().postDataJSON()[field] === value ? sent.fulfill({ body: `${JSON.stringify(json)}\n` }) : sent.continue(),
  );

test('the vacancies that were finished before a limit are kept', '#board=triangle', async (page) => {
  await answerCounts(page, 'start', 'all', { solutions_by_start: { a1: '29760' }, unfinished: [['a2']], error: LATE });
  await page.click('#show-explore');
  await shows(page, '#starts-job', /time limit/);
  await shows(page, '#starts [data-hole=a1]', /a1: 29,760 solutions/);
  await shows(page, '#starts [data-hole=a2]', /a2: not counted/);
  assert.match(await download(page, '#starts-files button >> nth=0'), /^a1,29760,.*\na2,,/m);
});

test('a chance that is too big is named, and the fewest moves still come', '#board=triangle', async (page) => {
  await answerCounts(page, 'only', 'chance', { error: LATE });
  await page.click('#show-explore');
  await shows(page, '#totals div', 'Fewest moves10Open in Play');
  await shows(page, '#totals div', 'Random play winsNot counted');
  await shows(page, '#totals dd', grouped(568630));
  await shows(page, '#totals-job', /^Finding the chance needs more than the page allows/);
});

test('a node whose position cannot be had gets no ring', '#board=triangle&view=watch', async (page) => {
  await page.route('**/api/game', (route) => route.fulfill({ body: '' }));
  await page.click('#search-none .tree');
  await shows(page, '#pick-job', /does not answer/);
  assert.equal(await page.locator('#search-none .picked').count(), 0);
});

test('a solution that cannot be opened in Play says why', '#board=triangle&view=explore', async (page) => {
  await page.route('**/api/game', (route) => route.fulfill({ body: '' }));
  await page.click('#totals >> text=Open in Play');
  await shows(page, '#problem', /does not answer/);
  await shows(page, 'nav [aria-current=true]', 'Explore');
});
