// Makes and finds elements. Strings only ever become text nodes, so nothing that a user pastes can be markup.

/** @typedef {Record<string, string | number>} Attributes A name that starts with -- is a variable for the style sheets. */

/**
 * @template Tags
 * @typedef {<K extends keyof Tags & string>(tag: K, attributes?: Attributes, ...children: (Node | string)[]) => Tags[K]} Maker
 */

/** @type {(namespace: string) => Maker<any>} */
const makerFor = (namespace) => (tag, attributes = {}, ...children) => {
  const element = /** @type {HTMLElement | SVGElement} */ (document.createElementNS(namespace, tag));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('--')) element.style.setProperty(name, String(value));
    else element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
};

/** @type {Maker<HTMLElementTagNameMap>} */
export const html = makerFor('http://www.w3.org/1999/xhtml');
/** @type {Maker<SVGElementTagNameMap>} */
export const svg = makerFor('http://www.w3.org/2000/svg');

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return element;
}

export const byId = (/** @type {string} */ id) => find(id, HTMLElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
export const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);

export const note = (/** @type {(Node | string)[]} */ ...children) => html('p', { class: 'note' }, ...children);
export const problem = (/** @type {(Node | string)[]} */ ...children) => html('p', { class: 'problem' }, ...children);

/** On a phone the board may have been scrolled away. */
export const showBoard = () => byId('play-board').scrollIntoView({ block: 'nearest' });

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const element = html('button', attributes, label);
  element.addEventListener('click', action);
  return element;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener('click', () => byId(id).ariaDisabled === 'true' || action());
}

/**
 * Unlike `disabled`, this does not throw the keyboard's focus off a button that has just been used up.
 * @param {string} id
 * @param {boolean} enabled
 */
export function enable(id, enabled) {
  byId(id).ariaDisabled = String(!enabled);
}

const overflowWatcher = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!target.isConnected) overflowWatcher.unobserve(target);
    target.classList.toggle('overflows', target.scrollWidth > target.clientWidth + 1);
  }
});

/**
 * A frame that scrolls sideways if its content is too wide, and then says so.
 * @param {Element} content
 */
export function scrolling(content) {
  const frame = html('div', { class: 'scroll' }, content);
  overflowWatcher.observe(frame);
  return frame;
}

/**
 * @param {string[]} headings
 * @param {(Node | string)[][]} rows
 * @param {Attributes} attributes
 */
export function table(headings, rows, attributes = {}) {
  const head = html('tr', {}, ...headings.map((heading) => html('th', { scope: 'col' }, heading)));
  const body = rows.map((row) =>
    html('tr', {}, ...row.map((cell) => (cell instanceof HTMLTableCellElement ? cell : html('td', {}, cell)))),
  );
  return scrolling(html('table', attributes, html('thead', {}, head), html('tbody', {}, ...body)));
}

/** @param {[string, ...(Node | string)[]][]} figures  Names and values, for a description list. */
export function tally(figures) {
  return figures.map(([name, ...value]) => html('div', {}, html('dt', {}, name), html('dd', {}, ...value)));
}
