// The page as its users meet it. Figures are checked against the command line.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';

import { download, hole, holes, nodes, play } from './hands.js';
import { grouped, pageTests, PEGS, pegs, shows } from './harness.js';

const test = pageTests();

test('a triangle game is won by clicking, undone, redone and restarted', '', async (page) => {
  await page.selectOption('#board', 'triangle');
  await shows(page, '#pegs-left', '14');
  assert.deepEqual(await holes(page, 'movable'), ['a3', 'c3']);
  const { jumps, moves } = pegs('solve', 'triangle');
  await play(page, jumps);
  await shows(page, '#status', /You won/);
  await shows(page, '#moves-made', String(moves));
  await page.click('#undo');
  await shows(page, '#pegs-left', '2');
  await page.click('#redo');
  await shows(page, '#pegs-left', '1');
  await page.click('#restart');
  await shows(page, '#pegs-left', '14');
});

test('the vacancy is chosen, and a jump made, by keyboard alone', '#board=triangle', async (page) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.focus('#pick-vacancy');
  await press('Enter', 'Shift+Tab', 'Shift+Tab', 'Shift+Tab', 'Shift+Tab', 'ArrowDown', 'ArrowDown', 'Enter');
  await hole(page, 'a1').and(page.locator('.movable')).waitFor();
  assert.equal(await page.inputValue('#start'), 'a3');
  await press('ArrowRight', 'ArrowRight', 'Enter', 'ArrowLeft', 'ArrowLeft', 'Space');
  await shows(page, '#line [aria-current=true]', /c3-a3/);
});

test('hints on the English board agree with pegs count', '#board=english&finish=d4&jumps=d2-d4', async (page) => {
  await page.check('#hints-on');
  const solutions = (start) =>
    grouped(pegs('count', 'english', '--start', start, '--finish', 'd4', '--only', 'solutions').total.solutions);
  await shows(page, '#solutions-left', grouped(40861647040079968n / 4n));
  await shows(page, '[data-jump=b3-d3] span', solutions('d2,b3,c3'));
  await shows(page, '[data-jump=d5-d3] span', solutions('d2,d4,d5'));
  await page.click('#undo');
  await shows(page, '#solutions-left', '40,861,647,040,079,968');
});

test('hints point to the move that lost the game', '#board=frogs', async (page) => {
  await page.check('#hints-on');
  await shows(page, '#solutions-left', pegs('count', 'frogs').total.solutions);
  await play(page, ['c1-d1', 'b1-c1', 'a1-b1']);
  await shows(page, '#status', /Stuck/);
  await shows(page, '#hints .problem', 'Move 2, b1-c1, lost the game.');
  await page.click('#hints button');
  await shows(page, '#solutions-left', '1');
  await shows(page, '#moves-made', '1');
});

test('a board too big to count offers the solver', '#board=rect:9x12', async (page) => {
  await page.check('#hints-on');
  await shows(page, '#hints', /too big to count/);
  await shows(page, '#hints button', 'Find one solution');
});

test('a solution is walked through both ways', '#board=triangle&jumps=a3-a1', async (page) => {
  await page.click('#solve');
  await shows(page, '#solve-note', /12 jumps/);
  await page.locator('#line button').nth(13).click();
  await shows(page, '#status', /You won/);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await shows(page, '#pegs-left', '3');
  await page.click('#autoplay');
  await shows(page, '#pegs-left', '1');
});

test('an impossible start is explained', '#board=french', async (page) => {
  await page.click('#solve');
  await shows(page, '#solve-note', /no solution.*position class/s);
});

test('a link restores its position', '#board=english&start=c1&finish=start', async (page) => {
  await play(page, ['e1-c1', 'd3-d1']);
  const copy = await page.context().newPage();
  await copy.goto(page.url());
  await shows(copy, '#pegs-left', '30');
  assert.deepEqual(await holes(copy, 'filled'), await holes(page, 'filled'));
  assert.deepEqual(await holes(copy, 'finish'), ['c1']);
});

test('a broken link says why', '#board=english&jumps=d1-d3', async (page) => {
  await shows(page, '#problem', /jump 1.*d3 is not empty/);
  await shows(page, '#pegs-left', '32');
});

test('a bad diagram is refused as text, and a good one played', '', async (page) => {
  await page.click('#open-paste');
  await page.fill('#diagram', 'x x x\nx . x\nx q x\nx x x');
  await page.click('#paste-use');
  await shows(page, '#paste-problem', /line 3, column 3/i);
  await page.fill('#diagram', 'rect:<b>x</b>');
  await page.click('#paste-use');
  await shows(page, '#paste-problem', /<b>/);
  assert.equal(await page.locator('#paste-problem *').count(), 0);
  await page.fill('#diagram', 'x x . x');
  await page.click('#paste-use');
  await play(page, ['a1-c1', 'd1-b1']);
  await shows(page, '#status', /You won/);
});

test('a board is drawn by clicking', '', async (page) => {
  await page.click('#open-draw');
  await page.click('#draw-clear');
  await page.selectOption('#draw-lattice', 'triangular');
  for (const place of ['2, place 3', '3, place 3', '4, place 4', '4, place 4']) {
    await page.click(`#draw-board [data-hole="row ${place}"]`);
  }
  await page.click('#draw-use');
  await play(page, ['a1-c3']);
  await shows(page, '#status', /You won/);
});

test('a search is stepped and played', '#board=frogs&view=watch', async (page) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  const trace = execFileSync(PEGS, ['solve', 'frogs', '--plain', '--trace', '--json'], { encoding: 'utf8' });
  for (const { event, jump, nodes: entered } of trace.trim().split('\n').slice(0, 8).map(JSON.parse)) {
    await page.click('#watch-step');
    await shows(page, '#search-none .caption', new RegExp(event === 'dead end' ? event : `${event} ${jump}`, 'i'));
    await shows(page, nodes('none'), entered);
  }
  for (const mark of ['path', 'untried', 'back', 'dead']) {
    assert.equal(await page.locator(`#search-none .tree .${mark}`).count(), 1, mark);
  }
  await page.selectOption('#speed', '200');
  await page.click('#watch-play');
  await shows(page, '#search-none .caption', /Solved/);
  await shows(page, nodes('none'), pegs('solve', 'frogs', '--plain').nodes);
});

test('a search of millions of nodes is skipped to its end', '#board=english&finish=d4&view=watch', async (page) => {
  await page.click('#watch-skip');
  for (const memo of ['none', 'hash']) {
    const plain = pegs('solve', 'english', '--finish', 'd4', '--plain', '--order', 'compass', '--memo', memo);
    await shows(page, nodes(memo), grouped(plain.nodes));
  }
  assert.equal(await page.locator('#search-hash .tree .memo').count(), 1);
});

test('the counts are mapped, charted and downloaded', '#board=triangle&view=explore', async (page) => {
  const [top] = pegs('count', 'triangle').results;
  await shows(page, '#totals dd', grouped(top.games));
  await shows(page, '#finishes [data-hole=c5]', new RegExp(`c5: ${grouped(top.solutions_by_finish.c5)} solutions`));
  assert.equal(await page.locator('#levels .bar').count(), 2 * top.levels.length);

  const [side] = pegs('count', 'triangle', '--start', 'c5').results;
  await page.click('#starts [data-hole=c5]');
  await shows(page, '#totals dd', grouped(side.games));
  assert.match(await download(page, '#starts-files button >> nth=0'), new RegExp(`^c5,${side.solutions},triangle,triangular,any$`, 'm'));
  assert.deepEqual(JSON.parse(await download(page, '#totals-files button >> nth=1')).results[0].levels, side.levels);

  await page.click('#compare');
  const plain = pegs('solve', 'triangle', '--start', 'c5', '--plain', '--order', 'compass');
  await shows(page, '#memos p', new RegExp(`enters ${grouped(plain.nodes)} nodes without a memo`));
});

test('long work can be cancelled', '#board=french&view=watch', async (page) => {
  await page.click('#watch-skip');
  await shows(page, '#watch-job .note', /nodes/);
  await page.click('#watch-job button');
  await shows(page, '#watch-job', 'Cancelled.');
});

test('no view overflows a narrow screen, and the theme can be switched', '#board=triangle:6', async (page) => {
  await page.setViewportSize({ width: 360, height: 700 });
  for (const [view, part] of Object.entries({ play: '.board', watch: '.tree', explore: '.chart' })) {
    await page.click(`#show-${view}`);
    await page.locator(`#${view} ${part}`).first().waitFor();
    assert.equal(await page.locator('html').evaluate((root) => root.scrollWidth), 360, view);
  }
  const background = () => page.locator('body').evaluate((body) => globalThis.getComputedStyle(body).backgroundColor);
  const light = await background();
  await page.click('#theme');
  assert.notEqual(await background(), light);
});
