// What the browser remembers from one visit to the next: the theme, and the switches.

import { byId, input, onClick } from './dom.js';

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

export function setUpSettings() {
  setUpTheme();
  const switches = ['hints-on', 'labels-on', 'log-scale'].map(input);
  for (const each of switches) each.checked = localStorage.getItem(each.id) === 'true';
  // Hints name holes.
  input('hints-on').addEventListener('change', () => (input('labels-on').checked ||= input('hints-on').checked));
  addEventListener('change', () => switches.forEach((each) => localStorage.setItem(each.id, String(each.checked))));
}
