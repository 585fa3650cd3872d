// 5,000 cvars in 20 groups, every one of which differs at every level. With `?busy` it sets a cvar each frame.
import { createScalability, cvar } from 'cvarcade';

const groups = Array.from({ length: 20 }, (_, group) =>
  Array.from({ length: 250 }, (_, member) => `r.Group${group}.Setting${member}`),
);
const sections = groups.flatMap((names, group) =>
  [0, 1, 2, 3].map((level) =>
    [`[Group${group}Quality@${level}]`, ...names.map((name) => `${name}=${level}`)].join('\n'),
  ),
);
const cvars = Object.fromEntries(groups.flat().map((name) => [name, cvar.int(0, { help: `What ${name} is for` })]));
const quality = createScalability({ id: 'large', cvars, config: sections.join('\n'), logger: false });

const busy = location.search === '?busy';
let frames = 0;
requestAnimationFrame(function frame() {
  requestAnimationFrame(frame);
  if (busy) quality.cvar('r.Group0.Setting0').set(++frames);
  quality.beginFrame();
  quality.endFrame();
});
