// The user's work survives, or is one Back away.
import assert from 'node:assert/strict';

import { hole, play } from './hands.js';
import { pageTests, shows } from './harness.js';

const test = pageTests();

const PLAYED = '#board=triangle&jumps=a3-a1,c3-a3';

test('jumps are one Back away from another board', PLAYED, async (page) => {
  await page.selectOption('#board', 'english');
  await shows(page, '#pegs-left', '32');
  await page.goBack();
  await shows(page, '#pegs-left', '12');
  await page.goForward();
  await shows(page, '#pegs-left', '32');
});

test('a line is one Back away from the jump that left it', PLAYED, async (page) => {
  await page.click('#restart');
  await play(page, ['c3-a1']);
  await page.goBack();
  await shows(page, '#line .ahead', /c3-a3/);
});

test('a drawing survives Escape, and the Board menu', '#board=triangle', async (page) => {
  await page.click('#open-draw');
  await page.click('#draw-clear');
  for (const place of [1, 2, 3, 3]) await page.click(`#draw-board [data-hole="row 1, place ${place}"]`);
  await page.keyboard.press('Escape');
  await page.click('#open-draw');
  await page.click('#draw-use');
  await shows(page, '#pegs-left', '2');
  await page.selectOption('#board', 'english');
  await shows(page, '#pegs-left', '32');
  await page.goBack();
  await shows(page, '#pegs-left', '2');
});

test('the vacancy that is chosen already keeps the jumps, in Play', PLAYED, async (page) => {
  await page.click('#pick-vacancy');
  await hole(page, 'a1').click();
  await shows(page, '#status', /Pick a ringed peg/);
  await shows(page, '#pegs-left', '12');
});

test('the vacancy that is chosen already keeps the jumps, in Explore', `${PLAYED}&view=explore`, async (page) => {
  await page.locator('#starts [data-hole=a1]').waitFor();
  await Promise.all([page.waitForResponse(/api\/game/), page.click('#starts [data-hole=a1]')]);
  await page.click('#show-play');
  await shows(page, '#pegs-left', '12');
});

for (const bad of ['a1-a3', 'c3-z', 'c3']) {
  test(`a link keeps what comes before ${bad}`, `#board=triangle&jumps=a3-a1,${bad},c3-a3`, async (page) => {
    await shows(page, '#problem', /jump 2/);
    await shows(page, '#pegs-left', '13');
    assert.ok(page.url().endsWith(`${bad},c3-a3`));
    await play(page, ['c3-a3']);
    await page.goBack();
    await shows(page, '#problem', /jump 2/);
  });
}

test('a reload keeps the hints and the jumps that were undone', PLAYED, async (page) => {
  await page.check('#hints-on');
  await page.click('#undo');
  await page.reload();
  await shows(page, '#solutions-left', '14,880');
  await page.click('#redo');
  await shows(page, '#pegs-left', '12');
});

test('the count of the vacancies goes on in another view', '#board=triangle:6', async (page) => {
  let resolve;
  const away = new Promise((given) => (resolve = given));
  let counts = 0;
  await page.route('**/api/count', async (route) => {
    if (route.request().postDataJSON().start === 'all') {
      counts++;
      await away;
    }
    await route.continue();
  });
  const asked = page.waitForRequest((request) => request.url().endsWith('count') && request.postDataJSON().start === 'all');
  await page.click('#show-explore');
  await asked;
  await page.click('#show-play');
  await page.click('#show-explore');
  resolve();
  await page.locator('#starts .board').waitFor();
  assert.equal(counts, 1);
});

test('a link of release 1.0 opens', '#board=xxxx%0Ax.xx&lattice=diagonal&finish=a1&jumps=d2-b2&view=watch', async (page) => {
  await shows(page, 'nav [aria-current=true]', 'Watch');
  await page.click('#show-play');
  await shows(page, '#pegs-left', '6');
  assert.equal(new URL(page.url()).hash, '#board=xxxx%0Ax.xx&lattice=diagonal&finish=a1&jumps=d2-b2');
});

const SECOND_RELEASE = '#board=.xx.%0Axxox%0A.xx.&off=.&start=a2,d2&finish=any&view=explore';

test('a link of the second release opens', SECOND_RELEASE, async (page) => {
  await shows(page, 'nav [aria-current=true]', 'Explore');
  await shows(page, '#totals dd', /^\d+$/);
  assert.equal(await page.textContent('#problem'), '');
  assert.equal(new URL(page.url()).hash, SECOND_RELEASE);
});

for (const button of ['Replace with the position in Play', 'Clear']) {
  test(`"${button}" can be undone`, '#board=triangle', async (page) => {
    await page.click('#open-draw');
    await page.click('#draw-clear');
    await page.selectOption('#draw-lattice', 'square');
    for (const place of [1, 2, 3, 3]) await page.click(`#draw-board [data-hole="row 1, place ${place}"]`);
    await page.getByRole('button', { name: button }).click();
    assert.equal(await page.locator('#draw-board .filled').count(), button === 'Clear' ? 0 : 14);
    await page.click('#draw-undo');
    await page.click('#draw-use');
    await shows(page, '#pegs-left', '2');
    assert.match(page.url(), /lattice=square/);
  });
}

test('the lines of a diagram that were left out are shown', '', async (page) => {
  await page.click('#open-paste');
  await page.fill('#diagram', '  XXX\n  XXX\nXXXXXXX\nXXXOXXX\nXXXXoXX\n  XXX\n  XXX');
  await page.click('#paste-use');
  await shows(page, '#paste-problem', /line 5/i);
  await page.fill('#diagram', '  xxx\n  xxx\nxxxxxxx\nxxx.xxx\nxxxxxxx\n  xxx\n  %xx');
  await page.click('#paste-use');
  await play(page, ['d2-d4']);
  await shows(page, '#left-out', "Left out line 7: '%xx'");
  await page.selectOption('#board', 'english');
  await page.locator('#left-out').waitFor({ state: 'hidden' });
});
