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

/**
 * The work's result, or the Refusal that it throws.
 * @template T
 * @param {Promise<T>} work
 */
export const caught = (work) => work.catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));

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

/**
 * Throws a Refusal. Aborting the signal hangs up, which cancels the server's job.
 * @param {string} route
 * @param {object} [request]
 * @param {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} options
 * @returns {Promise<any>}
 */
export async function ask(route, request, { signal, onProgress } = {}) {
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
