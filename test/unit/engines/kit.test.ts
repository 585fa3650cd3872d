import { createScalability } from 'cvarcade';
import { adapterCvars, createTags, detailFeature, hold, holdOff, Loans } from 'cvarcade/adapter';
import { useCvar } from 'cvarcade/r3f';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { expect, it, onTestFinished } from 'vitest';

function startAtLow() {
  const quality = createScalability({ id: 'kit', device: { renderer: 'SwiftShader' }, logger: false });
  onTestFinished(quality.dispose);
  return { quality, detail: quality.extend(adapterCvars('kit', detailFeature)).cvar('r.DetailMode') };
}

it('a tag is on only within its range, and only while the game wants it on', () => {
  const { quality, detail } = startAtLow();
  const { tag, dispose } = createTags(detail, (mesh) => holdOff(mesh, 'visible'));
  const [middle, hidden] = [tag({ visible: true }, 1, 1), tag({ visible: true }, 1)];
  hidden.visible = false;
  const seen = [0, 1, 2].map((level) => {
    detail.set(level);
    quality.runtime.frames.flush();
    return [middle.visible, hidden.visible].join();
  });
  expect(seen).toEqual(['false,false', 'true,false', 'false,false']);
  dispose();
  expect(Object.getOwnPropertyDescriptors(middle)).toEqual(Object.getOwnPropertyDescriptors({ visible: true }));
  expect(tag({ visible: true }, 9).visible).toBe(true);
});

it("a held setter hears each derived value, and at last the game's own", () => {
  const heard: number[] = [];
  const target = Object.create({
    get size() {
      return heard.at(-1) ?? 8;
    },
    set size(size) {
      heard.push(size);
    },
  });
  const release = hold(target, 'size', (own) => own / 2);
  target.size = 6;
  release();
  expect(heard).toEqual([4, 3, 6]);
  expect(Reflect.ownKeys(target)).toEqual([]);
});

it('a loan is taken back, unless the game has written over it', () => {
  const [loans, target] = [new Loans(), { kept: 1, written: 1 }];
  loans.lend(target, 'kept', 2);
  loans.lend(target, 'written', 2);
  target.written = 3;
  loans.takeBack();
  expect(target).toEqual({ kept: 1, written: 3 });
});

it("a server renders a cvar's default, whatever it takes its own device for", () => {
  const { detail } = startAtLow();
  expect([detail.value, renderToString(createElement(() => useCvar(detail)))]).toEqual([0, '2']);
});
