// Starts the page: reads the link, makes the three views, and shows one of them at a time.

import { ask, Refusal } from './api.js';
import { setUpChooser } from './chooser.js';
import { byId, onClick } from './dom.js';
import { setUpEditor } from './editor.js';
import { Explore } from './explore.js';
import { readLink, writeLink } from './link.js';
import { setUpPaste } from './paste.js';
import { Play } from './play.js';
import { State } from './state.js';
import { Watch } from './watch.js';
import { sentence } from './words.js';

/** @typedef {{update(): void, leave(): void}} View */

function setUpTheme() {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const root = document.documentElement;
  const isDark = () => (root.dataset.theme ? root.dataset.theme === 'dark' : system.matches);
  const label = () => {
    byId('theme').textContent = isDark() ? 'Light' : 'Dark';
    byId('theme').ariaLabel = `${byId('theme').textContent} theme`;
  };
  root.dataset.theme = localStorage.getItem('theme') ?? '';
  system.addEventListener('change', label);
  onClick('theme', () => {
    root.dataset.theme = isDark() ? 'light' : 'dark';
    localStorage.setItem('theme', root.dataset.theme);
    label();
  });
  label();
}

/** @param {string} message */
function complain(message) {
  byId('problem').textContent = message && sentence(message);
}

/** @param {ReturnType<typeof readLink>} link */
async function firstState({ puzzle, jumps }) {
  try {
    return { state: new State(puzzle, await ask('game', { ...puzzle, jumps })), problem: '' };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const usual = { board: 'english' };
    return { state: new State(usual, await ask('game', usual)), problem: `this link is broken: ${error.message}` };
  }
}

async function start() {
  const link = readLink(location.hash);
  const [{ state, problem }, { boards }] = await Promise.all([firstState(link), ask('boards')]);
  /** @type {Map<string, View>} */
  const views = new Map(Object.entries({ play: new Play(state), watch: new Watch(state), explore: new Explore(state) }));
  let shown = 'play';

  const update = () => {
    complain('');
    document.body.classList.toggle('frogs', state.game.kind === 'frogs');
    history.replaceState(null, '', writeLink(shown, state.request));
    views.get(shown)?.update();
  };
  /** @param {string} name */
  const show = (name) => {
    if (name !== shown) views.get(shown)?.leave();
    shown = views.has(name) ? name : 'play';
    for (const view of views.keys()) {
      byId(view).hidden = view !== shown;
      byId(`show-${view}`).ariaCurrent = String(view === shown);
    }
    update();
  };

  for (const name of views.keys()) onClick(`show-${name}`, () => show(name));
  state.onChange(update);
  state.addEventListener('refusal', (event) => complain(/** @type {ErrorEvent} */ (event).message));
  addEventListener('hashchange', () => {
    const { view, puzzle, jumps } = readLink(location.hash);
    show(view);
    state.change(puzzle, jumps);
  });
  setUpChooser(state, boards);
  setUpPaste(state);
  setUpEditor(state);
  show(link.view);
  complain(problem);
}

setUpTheme();
start().catch((error) => {
  complain(error.message);
  if (!(error instanceof Refusal)) throw error;
});
