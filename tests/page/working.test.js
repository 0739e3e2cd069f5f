// While the page works, it starts nothing hopeless, keeps still, and loses no click.
import assert from 'node:assert/strict';

import { answerWith, delay, download, heights, hole, nodes, play } from './hands.js';
import { pageTests, pegs, shows } from './harness.js';

const test = pageTests();

test('every French start is counted or warned about', '#board=french', async (page) => {
  const counted = [];
  await page.route('**/api/count', (route) => counted.push(route.request().postDataJSON().start));
  for (const start of ['d3', 'c3', 'c1', 'd1', 'b2', 'c2', 'd2']) {
    await page.selectOption('#start', start);
    await page.click('#show-explore');
    await shows(page, '#totals-title', new RegExp(start));
    await shows(page, '#totals-job', /billion positions/);
    assert.deepEqual(new Set(await page.locator('#totals dd').allTextContents()), new Set(['Not counted']));
  }
  assert.deepEqual(counted, []);
  await Promise.all([page.waitForRequest('**/api/count'), page.selectOption('#start', 'd4')]);
});

test('a count that cannot fit says what it needs', '#board=french&start=c3&view=explore', async (page) => {
  for (const card of ['totals', 'starts', 'pairs']) await shows(page, `#${card}-job`, /may need [\d.]+ GiB/);
});

test('no card changes height while a pair is counted', '#board=triangle&view=explore', async (page) => {
  await shows(page, '#totals dd', /^10/);
  await page.locator('#starts .board').waitFor();
  await page.locator('#pairs .matrix').waitFor();
  const before = await heights(page);
  await delay(page, 'count');
  await page.click('#pairs [title^="c5 to c5"]');
  await page.locator('#starts-job progress').waitFor();
  assert.deepEqual(await heights(page), before);
});

test('the note of a solution goes with its line', '#board=triangle&jumps=c3-a1,a3-c3', async (page) => {
  await page.click('#restart');
  await page.click('#solve');
  await shows(page, '#solve-note', /lies ahead/);
  await page.goBack();
  await page.locator('#line button').nth(3).waitFor({ state: 'detached' });
  assert.equal(await page.textContent('#solve-note'), '');
});

test('a small board does not lower the pegs of later puzzles', '#board=english', async (page) => {
  await page.selectOption('#board', 'frogs');
  await shows(page, '#status', /frog/);
  await page.selectOption('#board', 'english');
  await shows(page, '#pegs-left', '32');
  assert.equal(await page.inputValue('#puzzle-pegs'), '10');
});

test("one diagram's symbols are not used for the next", '', async (page) => {
  await page.click('#open-paste');
  await page.fill('#diagram', '.xx.\nxoxx\n.xx.');
  await page.fill('#paste [name=off]', '.');
  await page.click('#paste-use');
  await shows(page, '#pegs-left', '7');
  await page.click('#open-paste');
  await page.fill('#diagram', 'xxx\nxx.\nxxx');
  await page.click('#paste-use');
  await shows(page, '#pegs-left', '8');
  assert.equal(await page.locator('#play-board .hole').count(), 9);
});

test('the ring follows a jump that is picked', '#board=triangle&view=watch', async (page) => {
  await page.click('#watch-skip');
  await shows(page, '#search-none .caption', /Solved/);
  await page.click('#search-none .tree', { position: { x: 200, y: 2 } });
  const before = await page.getAttribute('#search-none .picked', 'd');
  await page.click('#search-none .solution button >> nth=9');
  await shows(page, '#search-none .caption', /after jump 10/);
  assert.notEqual(await page.getAttribute('#search-none .picked', 'd'), before);
});

test('a resize keeps the node that is picked', '#board=triangle&view=watch', async (page) => {
  const { width, height } = await page.locator('#search-none .tree').boundingBox();
  await page.click('#search-none .tree', { position: { x: width - 5, y: height - 5 } });
  await shows(page, '#search-none .caption', /c3-a1/);
  await page.evaluate(() => globalThis.dispatchEvent(new Event('resize')));
  assert.match(await page.textContent('#search-none .caption'), /c3-a1/);
  assert.equal(await page.locator('#search-none .picked').count(), 1);
});

test('no step back from the end is called the start', '#board=triangle:6&start=a3&view=watch', async (page) => {
  await page.click('#watch-skip');
  await shows(page, '#search-none .caption', /Solved/);
  await shows(page, '#search-hash .caption', /Solved/);
  await page.click('#watch-back');
  await shows(page, '#search-none .caption', /^Try/);
  const captions = await page.evaluate(async () => {
    const seen = [];
    const caption = globalThis.document.querySelector('#search-none .caption');
    let onWritten;
    new globalThis.MutationObserver(() => onWritten()).observe(caption, { childList: true });
    for (let step = 0; step < 510; step++) {
      globalThis.document.getElementById('watch-back').click();
      await new Promise((resolve, reject) => {
        onWritten = resolve;
        setTimeout(() => reject(new Error(`step ${step} wrote no caption`)), 60_000);
      });
      seen.push(caption.textContent);
    }
    return seen;
  });
  assert.ok(new Set(captions).size > 10);
  assert.deepEqual(captions.filter((caption) => caption.includes('start')), []);
});

test('a click that moves a little picks the peg', '#board=triangle', async (page) => {
  const { x, y, width, height } = await hole(page, 'a3').boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 7, y + height / 2);
  await page.mouse.up();
  await shows(page, '#status', /dashed ring/);
});

test('a second jump is made before the first is answered', '#board=triangle', async (page) => {
  const release = await delay(page, 'game');
  for (const name of ['a3', 'a1', 'c3', 'a3']) await hole(page, name).click();
  release();
  await shows(page, '#line [aria-current=true]', 'c3-a3');
});

test('a double click on Step takes two steps', '#board=triangle&view=watch', async (page) => {
  const release = await delay(page, 'search');
  await page.dblclick('#watch-step');
  release();
  await shows(page, nodes('none'), '2');
});

test('the top bar works during Play through', '#board=triangle', async (page) => {
  await page.click('#solve');
  await page.click('#autoplay');
  await page.fill('#size', '6');
  await shows(page, '#jumps-made', /^([3-9]|1\d)$/);
  assert.equal(await page.inputValue('#size'), '6');
  const release = await delay(page, 'game');
  await page.press('#size', 'Enter');
  await page.waitForTimeout(1000); // Longer than a step.
  release();
  await shows(page, '#pegs-left', '20');
});

test('an unused drawing survives a reload', '#board=triangle', async (page) => {
  await page.click('#open-draw');
  await page.click('#draw-clear');
  for (const place of [1, 2, 3, 3]) await page.click(`#draw-board [data-hole="row 1, place ${place}"]`);
  await page.reload();
  await shows(page, '#pegs-left', '14');
  await page.click('#open-draw');
  await page.click('#draw-use');
  await shows(page, '#pegs-left', '2');
});

test('Back while the server is down loses no game', '#board=triangle&jumps=a3-a1,c3-a3', async (page) => {
  await page.selectOption('#board', 'english');
  await shows(page, '#pegs-left', '32');
  await page.route('**/api/game', (route) => route.fulfill({ body: '' }), { times: 1 });
  await page.goBack();
  await shows(page, '#problem', /does not answer/);
  await play(page, ['d2-d4']);
  await page.goBack();
  await shows(page, '#pegs-left', '12');
});

for (const board of ['xxxx%0Axx.x%0Axxxx', 'frogs']) {
  test(`a download says which board ${board} is`, `#board=${board}&view=explore`, async (page) => {
    await page.locator('#totals-files button').first().waitFor();
    const { about, results } = JSON.parse(await download(page, '#totals-files button >> nth=1'));
    assert.equal(pegs('count', about.id).results[0].games, results[0].games);
    assert.ok((await download(page, '#totals-files button >> nth=0')).includes(about.id));
  });
}

test('the fewest moves open in Play', '#board=triangle&start=c5&view=explore', async (page) => {
  await page.click('#totals >> text=Open in Play');
  await page.locator('#line button').nth(13).click();
  await shows(page, '#status', 'You won! Solved in 9 moves.');
});

test('the keyboard walks the tree', '#board=triangle&view=watch', async (page) => {
  await page.focus('#search-none .tree');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowRight');
  await shows(page, '#search-none .caption', 'Not yet tried: after jump 1, c3-a1.');
});

test('a click on the tree leaves a skip running', '#board=triangle&view=watch', async (page) => {
  const release = await delay(page, 'search');
  await page.click('#watch-skip');
  await page.click('#search-none .tree');
  await shows(page, '#search-none .caption', /^Not yet tried|^The start/);
  release();
  await shows(page, '#search-none .caption', /Solved/);
});

for (const [button, place, text] of [
  ['#solve', '#solve-note', /12 jumps/],
  ['#new-puzzle', '#pegs-left', '10'],
]) {
  test(`${button} waits for the jump before it`, '#board=triangle', async (page) => {
    const release = await delay(page, 'game');
    for (const name of ['a3', 'a1']) await hole(page, name).click();
    await page.click(button);
    release();
    await shows(page, place, text);
  });
}

test('a double click on a hint plays one jump', '#board=triangle', async (page) => {
  await page.check('#hints-on');
  await page.click('[data-jump=a3-a1]');
  await page.locator('[data-jump=c3-a3]').dispatchEvent('click', { detail: 2 });
  await page.click('#solve');
  await shows(page, '#solve-note', /12 jumps/);
});

test('a job that finds the server full offers to cancel the others', '#board=triangle', async (page, faults) => {
  await page.route('**/api/count', () => {});
  await page.click('#show-explore');
  await page.locator('#starts-job progress').waitFor();
  const busy = { error: { kind: 'busy', message: '4 jobs are running already' } };
  await page.route('**/api/search', async (sent) => {
    const counting = (await page.locator('#starts-job progress').count()) > 0;
    return counting ? sent.fulfill({ status: 429, body: `${JSON.stringify(busy)}\n` }) : sent.continue();
  });
  await page.click('#show-watch');
  await page.click('#watch-step');
  await page.click('text=Cancel this page’s other jobs >> visible=true');
  await shows(page, nodes('none'), '1');
  await page.click('#show-explore');
  await shows(page, '#starts-job', /Cancelled/);
  faults.splice(0, Infinity, ...faults.filter((fault) => !fault.includes('status of 429')));
});

test('the pairs that were finished before a limit are kept', '#board=triangle', async (page) => {
  const error = { kind: 'limit', limit: 'time', message: 'the time limit of 120 s was reached' };
  await answerWith(page, 'pairs', { pairs: { a1: { c5: { solutions: '16128' } } }, unfinished: [['c5']], error });
  await page.click('#show-explore');
  await page.locator('#pairs [title^="a1 to c5"]').waitFor();
  await shows(page, '#pairs .matrix tr', `c5${'?'.repeat(15)}`);
});
