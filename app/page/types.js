// The shapes of the server's JSON, for the type checker. docs/page.md says what each field means.

/**
 * @typedef {object} Puzzle
 * @property {string} board
 * @property {string} [lattice]
 * @property {string} [peg]
 * @property {string} [empty]
 * @property {string} [off]
 * @property {string} [start]
 * @property {string} [finish]
 *
 * @typedef {{name: string, row: number, column: number}} Hole
 * @typedef {{position: string, state: string, moves: number, legal: string[], pegs?: number}} Position
 *
 * @typedef {object} Game
 * @property {{name: string, lattice: string, left_out?: {line: number, text: string}[]}} board
 * @property {'pegs' | 'frogs'} kind
 * @property {string} id
 * @property {boolean} ruled_out
 * @property {string[]} start
 * @property {string} finish
 * @property {Hole[]} holes
 * @property {string[]} jumps
 * @property {Position[]} positions
 *
 * @typedef {{name: string, parameters: string, usual_size: string, description: string}} NamedBoard
 * @typedef {{solutions: string, solutions_by_jump: Record<string, string>, solution?: string[], lost_after?: number}} Hints
 *
 * @typedef {object} Solution
 * @property {string} outcome
 * @property {string[]} [jumps]
 * @property {number} [moves]
 * @property {number} [moves_at_least]
 * @property {{moves: number, jumps: string[]}} [best_found]
 * @property {string} [cause] Of a limit.
 * @property {{prose?: string, drawing?: string}[]} [passages] Of a proof.
 *
 * @typedef {{jump?: string, position: string, legal: string[], failed: {jump: string, nodes: string}[]}} Step
 * @typedef {{events: string, nodes: string, dead_ends: string, memo_hits: string, path: Step[]}} SearchState
 * @typedef {{event: string, jump?: string, position?: string, legal?: string[]}} SearchEvent
 * @typedef {{state: SearchState, events: SearchEvent[], outcome?: string, cause?: string}} SearchExcerpt
 *
 * @typedef {object} Level
 * @property {string} positions
 * @property {string} positions_up_to_symmetry
 * @property {string} sequences
 * @property {string} end_positions
 * @property {string} games_ended
 *
 * @typedef {object} CountResult
 * @property {string} games
 * @property {string} solutions
 * @property {string} positions
 * @property {string} positions_up_to_symmetry
 * @property {Record<string, string>} [solutions_by_finish]
 * @property {number} [chance]
 * @property {Level[]} levels
 *
 * @typedef {{results: CountResult[], solutions_by_start?: Record<string, string>, unfinished?: string[][]}} Counts
 * @typedef {{forecast: number, memory_bytes: number, fits: boolean}} Forecast
 * @typedef {{pairs: Record<string, Record<string, {solutions: string}>>, unfinished?: string[][]}} Pairs
 */

export {};
