// A game can be taken away, to the command line or to another program.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';

import { download } from './hands.js';
import { pageTests, PEGS, shows } from './harness.js';

const test = pageTests();

// The last two jumps are one move.
const JUMPS = ['a3-a1', 'c3-a3', 'b5-b3', 'd5-b5', 'a5-c5', 'c5-c3'];
const GAME = `#board=triangle&jumps=${JUMPS}`;

const replayed = (input) => JSON.parse(execFileSync(PEGS, ['replay', 'triangle', '-', '--json'], { input }));

/** Gives the grey, from 0 to 255, at each point of a picture. For `msvg`, ImageMagick uses its own renderer. */
function greys(format, input, scale) {
  const pgm = execFileSync('convert', [`${format}:-`, '-strip', '-depth', '8', 'pgm:-'], { input, maxBuffer: 1 << 26 });
  const [header, width] = pgm.toString('latin1', 0, 40).match(/^P5\s(\d+) \d+\s255\s/);
  return (x, y) => pgm[header.length + scale * (y * Number(width) + x)];
}

// In the first panel of the English board, a1 is at (44, 44) and holes are 32 apart.
for (const [kind, format, scale] of [['svg', 'msvg', 1], ['png', 'png', 2]]) {
  test(`ImageMagick shows the pegs, the arrow and the finish of the ${kind}`, '#board=english&finish=c7&jumps=d2-d4', async (page) => {
    const grey = greys(format, await download(page, `#save-${kind}`, null), scale);
    assert.equal(grey(108, 44), 0xc8, 'the peg in c1');
    assert.ok([138, 139, 140, 141, 142].some((x) => grey(x, 76) > 128), 'the white 1 on the peg in d2');
    assert.ok(grey(140, 92) < 100, 'the arrow between d2 and d3');
    assert.ok(grey(118, 248) < 200, 'a corner of c7');
    assert.equal(grey(182, 248), 255, 'a corner of e7');
  });
}

test('replay reads the jumps that are copied', GAME, async (page) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.click('#undo');
  await page.click('#copy-jumps');
  await shows(page, '#copy-jumps', 'Copied');
  assert.deepEqual(replayed(await page.evaluate(() => navigator.clipboard.readText())).jumps, JUMPS);
});

test('the jumps can be copied by hand if the clipboard is withheld', GAME, async (page) => {
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error('withheld'))));
  await page.click('#copy-jumps');
  await page.locator('#copy-jumps-field').waitFor();
  assert.equal(await page.inputValue('#copy-jumps-field'), JUMPS.join(' '));
});

test('replay reads a selection of the list', GAME, async (page) => {
  const selected = await page.locator('#line').evaluate((list) => {
    globalThis.getSelection().selectAllChildren(list);
    return globalThis.getSelection().toString();
  });
  assert.deepEqual(selected.trim().split(/\s+/), JUMPS);
  assert.deepEqual(replayed(selected).jumps, JUMPS);
});

test('the list and the picture number the same moves', GAME, async (page) => {
  const listed = await page
    .locator('#line [data-move]')
    .evaluateAll((all) => all.map((each) => JSON.parse(globalThis.getComputedStyle(each, '::before').content)));
  assert.deepEqual(listed, ['1', '2', '3', '4', '5', '5']);
  const drawn = [...(await download(page, '#save-svg')).matchAll(/bold'>(\d+)</g)].map((match) => match[1]);
  assert.deepEqual(new Set(drawn), new Set(listed));
});
