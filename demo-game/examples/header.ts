// Heads an example's page with links to the others. It is a script of its own, so they show even if the engine fails.
const PAGES = {
  'three.js': 'three.html',
  'three.js on WebGPU': 'three.html?webgpu',
  'React Three Fiber': 'r3f.html',
  PixiJS: 'pixi.html',
  'Babylon.js': 'babylon.html',
  Phaser: 'phaser.html',
  'The demo game': '../index.html',
};

const header = document.body.appendChild(document.createElement('header'));
header.appendChild(document.createElement('h1')).textContent = document.title;
const nav = header.appendChild(document.createElement('nav'));
for (const [textContent, href] of Object.entries(PAGES)) {
  nav.append(Object.assign(document.createElement('a'), { textContent, href }));
}
