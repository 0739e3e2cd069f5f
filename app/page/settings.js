// What the browser remembers from one visit to the next: the theme, and the switches.

import { byId, input, onClick } from './dom.js';

const system = matchMedia('(prefers-color-scheme: dark)');
const root = document.documentElement;
const isDark = () => (root.dataset.theme ? root.dataset.theme === 'dark' : system.matches);

function labelTheme() {
  byId('theme').textContent = isDark() ? 'Light' : 'Dark';
  byId('theme').ariaLabel = `${byId('theme').textContent} theme`;
}

root.dataset.theme = localStorage.getItem('theme') ?? '';
labelTheme();
system.addEventListener('change', labelTheme);
onClick('theme', () => {
  root.dataset.theme = isDark() ? 'light' : 'dark';
  localStorage.setItem('theme', root.dataset.theme);
  labelTheme();
});

const switches = ['hints-on', 'labels-on', 'log-scale'].map(input);
for (const each of switches) each.checked = localStorage.getItem(each.id) === 'true';
addEventListener('change', () => switches.forEach((each) => localStorage.setItem(each.id, String(each.checked))));
