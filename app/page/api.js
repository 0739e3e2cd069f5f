// Talks to the server. A reply is lines of JSON: any number that tell of progress, and then the answer.

/** @typedef {{stage: string, fraction: number}} Progress */

export class Refusal extends Error {
  /**
   * @param {{kind: string, message: string, cause?: string, limit?: string}} error A limit's cause has no advice about flags.
   * @param {any} [partial]  The answer for the starts that were finished before a limit.
   */
  constructor({ kind, message, cause, limit }, partial) {
    super(cause ?? message);
    this.kind = kind;
    this.limit = limit;
    this.partial = partial;
  }
}

/** @param {Response} response */
async function* lines(response) {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const whole = (unfinished + piece.value).split('\n');
    unfinished = whole.pop() ?? '';
    yield* whole;
  }
}

/** @typedef {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} Options */

// The server runs a memo comparison alone. So that it need not wait, this page's other jobs are stopped, and sent
// again once it has its place in the queue.
let interruption = new AbortController();
let comparisonQueued = Promise.resolve();

/**
 * Throws a Refusal. Aborting the signal hangs up, which cancels the server's job.
 * @param {string} route
 * @param {object} [request]
 * @param {Options} options
 * @returns {Promise<any>}
 */
export async function ask(route, request, { signal, onProgress } = {}) {
  if (!signal || route === 'game') return send(route, request, { signal });
  if (route === 'profile') return compare(request, { signal, onProgress });
  for (;;) {
    await comparisonQueued;
    const interrupted = interruption.signal;
    try {
      return await send(route, request, { signal: AbortSignal.any([signal, interrupted]), onProgress });
    } catch (error) {
      if (signal.aborted || !interrupted.aborted) throw error;
    }
  }
}

/**
 * @param {object | undefined} request
 * @param {Options} options
 */
function compare(request, { signal, onProgress }) {
  let queued = () => {};
  comparisonQueued = new Promise((resolve) => (queued = resolve));
  interruption.abort();
  interruption = new AbortController();
  /** @param {Progress} progress */
  const hear = (progress) => {
    queued();
    onProgress?.(progress);
  };
  return send('profile', request, { signal, onProgress: hear }).finally(queued);
}

/**
 * @param {string} route
 * @param {object | undefined} request
 * @param {Options} options
 * @returns {Promise<any>}
 */
async function send(route, request, { signal, onProgress }) {
  const post = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(request) };
  let answer;
  try {
    for await (const line of lines(await fetch(`api/${route}`, { ...(request && post), signal }))) {
      const message = JSON.parse(line);
      if (message.progress) onProgress?.(message.progress);
      else answer = message;
    }
  } catch {
    // A broken connection and a cancelled one both leave no answer.
  }
  if (signal?.aborted) throw new Refusal({ kind: 'cancelled', message: 'cancelled' });
  if (!answer) throw new Refusal({ kind: 'gone', message: 'the server does not answer; is “pegs serve” still running?' });
  if (answer.error) throw new Refusal(answer.error, answer.unfinished && answer);
  return answer;
}
