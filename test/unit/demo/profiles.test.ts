import { readFileSync } from 'node:fs';
import { createScalability, type DeviceFacts } from 'cvarcade';
import { expect, onTestFinished, test } from 'vitest';
import { cvars } from '../../../demo-game/cvars.ts';

const config = ['DefaultScalability.ini', 'DefaultDeviceProfiles.ini'].map((name) => ({
  name,
  text: readFileSync(`demo-game/config/${name}`, 'utf8'),
}));

function start(device: DeviceFacts, state?: string) {
  const quality = createScalability({ id: 'demo', cvars, config, device, store: false, logger: false });
  onTestFinished(quality.dispose);
  quality.setState(state);
  quality.beginFrame();
  return quality;
}

const RTX = { renderer: 'NVIDIA GeForce RTX 4080' };

test('rules pick out a Steam Deck by its GPU and a phone by its model', () => {
  const deck = start({ renderer: 'ANGLE (AMD, AMD Custom GPU 0405 (radeonsi vangogh), OpenGL 4.6)' });
  expect(deck.tier()).toMatchObject({ profile: 'SteamDeck', tier: 'medium' });
  expect(deck.cvar('r.Shadows').value).toBe('cast');
  const phone = { handheld: true, renderer: 'Mali-G52' };
  expect(start(phone).tier().tier).toBe('low');
  expect(start({ ...phone, model: 'SM-A536B' }).tier().tier).toBe('medium');
});

test('a battery lowers the best desktop, and the cutscene raises it', () => {
  expect(start({ ...RTX, power: 'docked' }).cvar('r.Shadows').value).toBe('soft');
  expect(start({ ...RTX, power: 'battery' }).cvar('r.Shadows').value).toBe('cast');
  expect(start(RTX, 'Cutscene').cvar('r.Particles').stack()[0]).toMatchObject({ source: 'EffectsQuality@Cine' });
});

test('a phone gives up its shadows for the boss', () => {
  const phone = { handheld: true, renderer: 'Adreno (TM) 750', memory: 12 };
  expect(start(phone, 'NormalGameplay').cvar('r.Shadows').value).toBe('cast');
  expect(start(phone, 'Boss').cvar('r.Shadows').value).toBe('none');
});
