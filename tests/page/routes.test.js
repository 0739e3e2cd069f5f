// The server without a browser: its guards, and the answers that the page's tests do not reach.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { text } from 'node:stream/consumers';
import { after, before, test } from 'node:test';

import { PEGS, pegs, startServer } from './harness.js';

// Its plain search cannot end, since this start has no solution.
const ENDLESS = { board: 'french', skip: '999999999999999999' };

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

async function open(path, body, headers = {}, url = server.url) {
  const method = body === undefined ? 'GET' : 'POST';
  const sent = request(url, { path, method, headers: { 'Content-Type': 'application/json', ...headers } });
  sent.end(typeof body === 'object' ? JSON.stringify(body) : body);
  return (await once(sent, 'response'))[0];
}

async function ask(...words) {
  const response = await open(...words);
  return { status: response.statusCode, ...JSON.parse((await text(response)).trim().split('\n').at(-1)) };
}

function assertRefused(answer, status, cause) {
  assert.equal(answer.status, status);
  assert.match(answer.error.message, cause);
}

test('it listens on loopback, and forbids the page to load from elsewhere', async () => {
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  const port = Number(new URL(server.url).port).toString(16).toUpperCase().padStart(4, '0');
  assert.match(await readFile('/proc/net/tcp', 'utf8'), new RegExp(` 0100007F:${port} 00000000:0000 0A `));
  assert.equal(server.schema, 1);
  const response = await open('/');
  assert.match(response.headers['content-security-policy'], /default-src 'self'/);
  assert.match(await text(response), /<title>Pegs/);
});

test('a request is answered while many connections stay silent', async () => {
  const silent = Array.from({ length: 100 }, () => connect(Number(new URL(server.url).port), '127.0.0.1').resume());
  await Promise.all(silent.map((socket) => once(socket, 'connect')));
  assert.equal((await ask('/api/boards')).status, 200);
  assert.equal(silent.filter((socket) => socket.readableEnded).length, 0);
  for (const socket of silent) socket.destroy();
});

test('a puzzle without its pegs names that field', async () => {
  assertRefused(await ask('/api/puzzle', { board: 'triangle' }), 400, /^'pegs' is missing/);
});

test('a foreign Host or Origin is refused', async () => {
  for (const Host of ['example.test', 'localhost.example.test', '127.0.0.1:80@example.test']) {
    assertRefused(await ask('/api/boards', undefined, { Host }), 403, /Host/);
  }
  for (const Origin of ['http://example.test', 'null', 'http://127.0.0.1:1']) {
    assertRefused(await ask('/api/boards', undefined, { Origin }), 403, /Origin/);
  }
  assert.equal((await ask('/api/boards', undefined, { Origin: new URL(server.url).origin })).status, 200);
});

test('a puzzle that cannot be made is refused', async () => {
  assertRefused(await ask('/api/puzzle', { board: 'triangle' }), 400, /pegs/);
  assertRefused(await ask('/api/puzzle', { board: 'french', pegs: 36, finish: 'd4' }), 200, /no position of 36 pegs/);
});

test('a body must be small, plain JSON', async () => {
  assertRefused(await ask('/api/game', { board: 'x'.repeat(300_000) }), 413, /256 KiB/);
  assertRefused(await ask('/api/game', '{}', { 'Transfer-Encoding': 'chunked' }), 411, /Content-Length/);
  assertRefused(await ask('/api/game', '{}', { 'Content-Encoding': 'gzip' }), 415, /uncompressed/);
  assertRefused(await ask('/api/game', '{}', { 'Content-Type': 'text/plain' }), 415, /application\/json/);
  assertRefused(await ask('/api/game', '{"board"'), 400, /JSON object/);
  assertRefused(await ask('/api/game', `{"a":${'['.repeat(100_000)}`), 400, /nested/);
});

test('bad fields are named', async () => {
  assertRefused(await ask('/api/solve', {}), 400, /'board' is missing/);
  assertRefused(await ask('/api/solve', { board: 7 }), 400, /'board' must be a string/);
  assertRefused(await ask('/api/solve', { board: 'englsh' }), 400, /did you mean 'english'/);
  assertRefused(await ask('/api/hints', { board: 'english', start: 'all' }), 400, /only \/api\/count/);
  assertRefused(await ask('/api/hints', { board: 'english', jumps: ['d4-d2'] }), 400, /no peg in d4/);
  assertRefused(await ask('/api/search', { board: 'english', limit: 5001 }), 400, /at most 5000/);
  assertRefused(await ask('/api/profile', { board: 'english', workload: '--svg' }), 400, /'workload'/);
});

test('a file that a request names is not opened', async (context) => {
  const folder = await mkdtemp(`${tmpdir()}/pegs-`);
  context.after(() => rm(folder, { recursive: true }));
  const file = `${folder}/board.txt`;
  await writeFile(file, 'x x . x\n');
  assert.equal(pegs('solve', file).outcome, 'solved');
  assert.equal((await ask('/api/solve', { board: file })).status, 400);
  assertRefused(await ask(`/../../..${file}`), 404, /there is no GET/);
});

test('a fifth job is refused, and hanging up frees a slot', async () => {
  const jobs = await Promise.all([1, 2, 3, 4].map(() => open('/api/search', ENDLESS)));
  assertRefused(await ask('/api/solve', { board: 'triangle' }), 429, /4 jobs/);
  assert.equal((await ask('/api/game', { board: 'triangle' })).holes.length, 15);
  for (const job of jobs) job.destroy();
  let answer;
  for (let tries = 0; tries < 10 && answer?.status !== 200; tries++) answer = await ask('/api/solve', { board: 'triangle' });
  assert.equal(answer.outcome, 'solved');
});

test('a busy port gets a clear message', () => {
  const { port } = new URL(server.url);
  const second = spawnSync(PEGS, ['serve', '--port', port], { encoding: 'utf8', timeout: 30_000 });
  assert.equal(second.status, 2);
  assert.match(second.stderr, new RegExp(`port ${port}: it is in use.*--port`));
});

test('Ctrl-C stops a busy server', async () => {
  const busy = await startServer();
  (await open('/api/search', ENDLESS, {}, busy.url)).on('error', () => {});
  assert.equal(await busy.stop(), 130);
});

test('every hint along a lost game agrees with pegs count', async () => {
  for (const [board, finish] of [['triangle', 'any'], ['triangle', 'a1'], ['rect:4x6', 'any']]) {
    const jumps = [];
    let lostAfter;
    for (;;) {
      const game = await ask('/api/game', { board, finish, jumps });
      const { position, legal } = game.positions.at(-1);
      const start = game.holes.filter((_, index) => position[index] === '.').map((hole) => hole.name);
      const { solutions } = pegs('count', board, '--start', start.join(), '--finish', finish).total;
      if (solutions === '0') lostAfter ??= jumps.length;
      const hints = await ask('/api/hints', { board, finish, jumps });
      assert.deepEqual([hints.solutions, hints.lost_after], [solutions, lostAfter], `${board} ${jumps}`);
      assert.deepEqual(Object.keys(hints.solutions_by_jump), legal);
      if (legal.length === 0) break;
      jumps.push(legal[jumps.length % legal.length]);
    }
    assert.notEqual(lostAfter, undefined);
  }
});

test('hints begin late in a game whose start is too big', async () => {
  const board = 'rect:9x9';
  assert.equal((await ask('/api/hints', { board })).error.kind, 'limit');
  const jumps = pegs('solve', board).jumps.slice(0, 66);
  const game = await ask('/api/game', { board, jumps });
  const start = game.holes.filter((_, index) => game.positions.at(-1).position[index] === '.').map((hole) => hole.name);
  const { solutions } = pegs('count', board, '--start', start.join()).total;
  assert.notEqual(solutions, '0');
  assert.equal((await ask('/api/hints', { board, jumps })).solutions, solutions);
});

test('hints for frogs agree with pegs count', async () => {
  for (const board of ['frogs:4,3', 'frogs:LRL_RLR', 'frogs:L_LRLRR', 'frogs:LLL_']) {
    const hints = await ask('/api/hints', { board });
    assert.equal(hints.solutions, pegs('count', board).total.solutions, board);
  }
});

test('each hole has the solutions of its own start', async () => {
  for (const finish of ['any', 'start', 'c5']) {
    const counts = await ask('/api/count', { board: 'triangle', start: 'all', finish, only: 'solutions' });
    const holes = Object.keys(counts.solutions_by_start);
    assert.equal(holes.length, 15);
    const { results } = pegs('count', 'triangle', '--finish', finish, ...holes.flatMap((hole) => ['--start', hole]));
    assert.deepEqual(Object.values(counts.solutions_by_start), results.map((result) => result.solutions));
  }
});

test('windows on a search join up, and their states account for every node', async () => {
  const search = (window) => ask('/api/search', { board: 'triangle', finish: 'a1', memo: 'hash', ...window });
  const whole = await search({});
  const { state, events } = await search({ skip: 100, limit: 20 });
  assert.deepEqual(events, whole.events.slice(100, 120));
  const failed = state.path.flatMap((step) => step.failed).reduce((sum, { nodes }) => sum + Number(nodes), 0);
  assert.equal(failed + state.path.length - 1, Number(state.nodes));
});

test('a count that a limit stops gives the starts that it finished', async () => {
  // The position class rules out most of these starts at once, and the others do not fit.
  const counts = await ask('/api/count', { board: 'rect:9x9', start: 'all', finish: 'a1', only: 'solutions' });
  assert.equal(counts.error.kind, 'limit');
  assert.equal(counts.solutions_by_start.b1, '0');
  assert.ok(counts.unfinished.flat().includes('a1'));
});
