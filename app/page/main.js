// Starts the page, and redraws it after each change of the state.
// Each part of the page is a module that listens to its own controls, and has an `update` if it shows the state.

import './dialogs.js';

import { caught, Refusal } from './api.js';
import * as chooser from './chooser.js';
import { byId, input, onClick } from './dom.js';
import * as explore from './explore.js';
import * as hints from './hints.js';
import { record, restore } from './history.js';
import * as line from './line.js';
import * as play from './play.js';
import * as share from './share.js';
import { state, VIEWS } from './state.js';
import * as watch from './watch.js';
import { sentence } from './words.js';

/** @param {string | Refusal} problem */
function complain(problem) {
  const message = problem instanceof Refusal ? problem.message : problem;
  const place = document.querySelector('dialog[open] .problem') ?? byId('problem');
  place.textContent = message && sentence(message);
}

function update() {
  byId('problem').textContent = '';
  record();
  // Until the first game has come, these controls have nothing to work on.
  byId('views').inert = byId('chooser').inert = false;
  document.body.classList.toggle('frogs', state.game.kind === 'frogs');
  for (const view of VIEWS) {
    byId(view).hidden = view !== state.view;
    byId(`show-${view}`).ariaCurrent = String(view === state.view);
  }
  // The hints come before the parts that show them, since they drop those of the previous position.
  for (const part of [chooser, hints, line, play, share, watch, explore]) part.update();
}

async function start() {
  await chooser.listBoards();
  addEventListener('popstate', () => caught(restore()).then((problem) => problem && complain(problem)));
  return restore();
}

// The browser remembers the theme and the switches from one visit to the next.
const system = matchMedia('(prefers-color-scheme: dark)');
const switches = ['hints-on', 'labels-on', 'log-scale'].map(input);

function applyTheme() {
  const theme = localStorage.getItem('theme') ?? (system.matches ? 'dark' : 'light');
  document.documentElement.style.colorScheme = theme;
  byId('theme').textContent = theme === 'dark' ? 'Light' : 'Dark';
  byId('theme').ariaLabel = `${byId('theme').textContent} theme`;
}

applyTheme();
system.addEventListener('change', applyTheme);
onClick('theme', () => {
  localStorage.setItem('theme', document.documentElement.style.colorScheme === 'dark' ? 'light' : 'dark');
  applyTheme();
});
for (const each of switches) each.checked = localStorage.getItem(each.id) === 'true';
addEventListener('change', () => switches.forEach((each) => localStorage.setItem(each.id, String(each.checked))));

for (const view of VIEWS) onClick(`show-${view}`, () => state.show(view));
state.addEventListener('change', update);
state.addEventListener('refusal', (event) => complain(/** @type {ErrorEvent} */ (event).message));
complain(await caught(start()));
