// Starts the page, and redraws it after each change of the state.
// Each part of the page is a module that listens to its own controls, and has an `update` if it shows the state.

import './editor.js';
import './paste.js';
import './settings.js';

import { caught, Refusal } from './api.js';
import * as chooser from './chooser.js';
import { byId, onClick } from './dom.js';
import * as explore from './explore.js';
import { record, restore } from './history.js';
import * as play from './play.js';
import { state, VIEWS } from './state.js';
import * as watch from './watch.js';
import { sentence } from './words.js';

/** @param {string | Refusal} problem */
function complain(problem) {
  const message = problem instanceof Refusal ? problem.message : problem;
  byId('problem').textContent = message && sentence(message);
}

function update() {
  complain('');
  record();
  // Until the first game has come, these controls have nothing to work on.
  byId('views').inert = byId('chooser').inert = false;
  document.body.classList.toggle('frogs', state.game.kind === 'frogs');
  for (const view of VIEWS) {
    byId(view).hidden = view !== state.view;
    byId(`show-${view}`).ariaCurrent = String(view === state.view);
  }
  for (const part of [chooser, play, watch, explore]) part.update();
}

async function start() {
  await chooser.listBoards();
  addEventListener('popstate', () => caught(restore()).then((problem) => problem && complain(problem)));
  return restore();
}

for (const view of VIEWS) onClick(`show-${view}`, () => state.show(view));
state.addEventListener('change', update);
state.addEventListener('refusal', (event) => complain(/** @type {ErrorEvent} */ (event).message));
complain(await caught(start()));
