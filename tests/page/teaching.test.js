// The page explains what it shows, and can be used by hand and on a phone.
import assert from 'node:assert/strict';

import { download, hole, nodes, PHONE, play } from './hands.js';
import { grouped, pageTests, pegs, shows } from './harness.js';

const test = pageTests();

const filled = (page, board) =>
  page.locator(`${board} .hole`).evaluateAll((all) => all.map((each) => (each.matches('.filled') ? 'x' : '.')).join(''));

test('a board has labels wherever its holes are named', '#board=triangle', async (page) => {
  await page.check('#hints-on');
  await shows(page, '#play-board .name', 'c3');
  await page.click('#show-watch');
  await shows(page, '#search-hash .name', 'c3');
});

test('a diagonal board shows its lines', '#board=rect:3x3&lattice=diagonal', async (page) => {
  assert.equal((await page.getAttribute('#play-board .grooves', 'd')).split('M').length - 1, 20);
});

test('a search that has ended is listed, stepped back and played', '#board=triangle&view=watch', async (page) => {
  const { jumps, nodes: entered } = pegs('solve', 'triangle', '--plain', '--order', 'compass');
  await page.click('#watch-skip');
  await shows(page, '#search-none .solution button', jumps.at(-1));
  assert.deepEqual(await page.locator('#search-none .solution .quiet').allTextContents(), jumps);
  await page.click('#watch-back');
  await shows(page, '#search-none .caption', `Try ${jumps.at(-1)}.`);
  await page.click('#watch-back');
  await shows(page, nodes('none'), grouped(entered - 1));
  await page.click('#watch-skip');
  await page.click('#search-none >> text=Open in Play');
  await page.locator('#line button').nth(13).click();
  await shows(page, '#status', /You won/);
});

test('a search that the server finished is stepped back', '#board=triangle:6&start=a3&view=watch', async (page) => {
  const { jumps, nodes: entered } = pegs('solve', 'triangle:6', '--start', 'a3', '--plain', '--order', 'compass');
  assert.ok(entered > 5000);
  await page.click('#watch-skip');
  await shows(page, '#search-none .caption', /Solved/);
  await shows(page, '#search-hash .caption', /Solved/);
  await page.click('#watch-back');
  await shows(page, '#search-none .caption', `Try ${jumps.at(-1)}.`);
  await page.click('#watch-step');
  await shows(page, '#search-none .caption', `Solved, after entering ${grouped(entered)} nodes.`);
});

test('a node that is picked shows its position', '#board=triangle&view=watch', async (page) => {
  const { width, height } = await page.locator('#search-none .tree').boundingBox();
  await page.click('#search-none .tree', { position: { x: width - 5, y: height - 5 } });
  await shows(page, '#search-none .caption', 'Not yet tried: after jump 1, c3-a1.');
  assert.equal(await filled(page, '#search-none'), pegs('replay', 'triangle', 'c3-a1').reached);
});

/** Presses a button, and gives the pieces that then move: the hole of each, and where it flies from or how it fades. */
const motions = (page, id) =>
  page.locator('#play-board').evaluate((board, button) => {
    globalThis.document.getElementById(button).click();
    return board.getAnimations({ subtree: true }).map(({ effect }) => {
      const place = effect.target.parentNode.getAttribute('transform');
      const how = effect.getKeyframes()[0].transform ?? effect.getTiming().direction;
      return `${board.querySelector(`.hole[transform="${place}"]`).dataset.hole} ${how}`;
    }).sort();
  }, id);

test('a peg flies back and forth, unless the user wants no motion', '#board=xx.x&jumps=a1-c1,d1-b1', async (page) => {
  assert.deepEqual(await motions(page, 'undo'), []);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  assert.deepEqual(await motions(page, 'undo'), ['a1 translate(200px, 0px) scale(1)', 'b1 reverse']);
  assert.deepEqual(await motions(page, 'redo'), ['b1 normal', 'c1 translate(-200px, 0px) scale(1)']);
});

test('a frog flies, and nothing is taken', '#board=frogs&jumps=c1-d1,e1-c1', async (page) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  assert.deepEqual(await motions(page, 'undo'), ['e1 translate(-200px, 0px) scale(1)']);
  assert.deepEqual(await motions(page, 'undo'), ['c1 translate(100px, 0px) scale(1)']);
});

test('a tree of over 300 nodes is folded, and no further than it must be', '#board=triangle&view=watch', async (page) => {
  await page.click('#watch-skip');
  await shows(page, nodes('none'), '385');
  assert.equal(await page.locator('#search-none .tree .folded').count(), 1);
  const marks = page.locator('#search-none .tree :is(.path, .back, .dead, .folded, .solved)');
  const drawn = await marks.evaluateAll((kinds) => kinds.flatMap((kind) => kind.getAttribute('d').match(/M/g)).length);
  assert.ok(drawn > 290 && drawn <= 300, `${drawn}`);
});

test('a peg is dragged', '#board=triangle', async (page) => {
  await hole(page, 'a3').dragTo(hole(page, 'b3'));
  await shows(page, '#status', /Pick a ringed peg/);
  await hole(page, 'a3').dragTo(hole(page, 'a1'));
  await shows(page, '#line [aria-current=true]', /a3-a1/);
});

test('on a phone, a frog is as wide as a finger and the gap is in sight', '#board=frogs:10,10', async (page) => {
  await page.setViewportSize(PHONE);
  await page.reload();
  const { x, width } = await hole(page, 'k1').boundingBox();
  assert.ok(width >= 44 && x > 0 && x + width < PHONE.width, `${x}, ${width}`);
});

test('on a phone, the controls and both trees fit together', '#board=english&view=watch', async (page) => {
  await page.setViewportSize(PHONE);
  const top = (await page.locator('#watch-play').boundingBox()).y;
  const { y, height } = await page.locator('#search-hash .tree').boundingBox();
  assert.ok(y + height - top < 700, `${y + height - top}`);
});

test('on a phone, a solution plays in sight', '#board=english', async (page) => {
  await page.setViewportSize({ ...PHONE, height: 660 });
  await page.click('#solve');
  await page.locator('#autoplay').waitFor();
  await page.locator('#autoplay').evaluate((button) => button.scrollIntoView());
  await page.click('#autoplay');
  assert.ok((await page.locator('#play-board').boundingBox()).y > -1);
});

test('the matrix has a scale, and its numbers need no hover', '#board=triangle&view=explore', async (page) => {
  await page.click('#pairs [title^="c5 to c5"]');
  await shows(page, '#pairs p', 'c5 to c5: 51,452 solutions');
  await shows(page, '#pairs .scale', /^720\D*51\.5k/);
});

test("on a phone, the frogs' names can be read", '#board=frogs&view=watch', async (page) => {
  await page.setViewportSize(PHONE);
  const name = page.locator('#search-none .name').first();
  const pixels = await name.evaluate((text) => text.getScreenCTM().a * parseFloat(globalThis.getComputedStyle(text).fontSize));
  assert.ok(pixels >= 12, `${pixels}`);
});

test('Explore has the chance, the fewest moves and the pairs', '#board=triangle&view=explore', async (page) => {
  await shows(page, '#totals dd', '1 in 146');
  await shows(page, '#totals div', 'Fewest moves10Open in Play');
  await page.click('#pairs [title="c5 to c5: 51,452 solutions"]');
  await shows(page, '#totals dd', '51,452');
  await shows(page, '#totals div', 'Fewest moves9Open in Play');
  assert.match(await download(page, '#pairs-files button >> nth=0'), /^a1,c5,16128,triangle,/m);
});

test('a new puzzle can be solved, and its link keeps it', '#board=english&finish=d4', async (page) => {
  for (const pegsLeft of ['9', '31']) {
    await page.fill('#puzzle-pegs', pegsLeft);
    await page.click('#new-puzzle');
    await shows(page, '#pegs-left', pegsLeft);
    const start = new URLSearchParams(new URL(page.url()).hash).get('start');
    assert.equal(pegs('solve', 'english', '--start', start, '--finish', 'd4').jumps.length, pegsLeft - 1);
  }
  const before = await filled(page, '#play-board');
  await page.reload();
  await shows(page, '#pegs-left', '31');
  assert.equal(await filled(page, '#play-board'), before);
});

/** Waits until all of an element is on the screen. */
const inView = (page, id) =>
  page.waitForFunction((name) => {
    const { top, bottom } = globalThis.document.getElementById(name).getBoundingClientRect();
    return top > -1 && bottom < globalThis.innerHeight + 1;
  }, id);

test('on a phone, a new puzzle is in sight', '#board=english', async (page) => {
  await page.setViewportSize({ ...PHONE, height: 660 });
  await page.click('#new-puzzle');
  await shows(page, '#pegs-left', '10');
  await inView(page, 'play-board');
});

test('on a phone, the jump that lost is named in sight', '#board=english&jumps=d2-d4,d5-d3,b4-d4', async (page) => {
  await page.setViewportSize({ ...PHONE, height: 660 });
  await page.check('#hints-on');
  await page.locator('#play-board').evaluate((board) => globalThis.scrollBy(0, board.getBoundingClientRect().top));
  await play(page, ['d3-d5']);
  await shows(page, '#status', /The jump d3-d5, in move 4, lost the game/);
  await inView(page, 'status');
});

test("the frogs' names lie clear of the board, and inside its picture", '#board=frogs', async (page) => {
  await page.check('#labels-on');
  const [name, socket, picture] = await Promise.all(
    ['.name', '.socket', '.board'].map((part) => page.locator(`#play-board ${part}`).first().boundingBox()),
  );
  const edge = socket.y + socket.height / 2 - (socket.height / 42) * 62; // A socket's radius is 21, and the wood's 62.
  assert.ok(name.y >= picture.y && name.y + name.height <= edge, `${name.y}, ${name.height}, ${edge}`);
});
