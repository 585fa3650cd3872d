// Text is part of the page, so it stays sharp whatever the scene's resolution.
import { isGameOver, multiplierOf } from '../play/player.ts';
import { CUTSCENE_SECONDS, WAVE_STEPS, WAVES } from '../play/story.ts';
import { MAX_SHIELDS, STEP, type World } from '../play/world.ts';
import { byId, setText } from './dom.ts';

const LINES = [
  'Harbour: “Emberwing, something is putting out the sun.”',
  'The Night Moth: “Such a small flame.”',
  'Emberwing: “Come closer, then.”',
];
const INVITATION = matchMedia('(pointer: coarse)').matches
  ? 'Drag anywhere to take over'
  : 'Arrows, WASD or drag to take over · Shift slows · Space fires a nova';
const BANNER_STEPS = 220;

function bannerOf({ player, phase, phaseSteps, wave, round, boss, autopilot }: World): string {
  if (player.shields === 0) return 'Shot down';
  if (phase === 'Boss') return boss?.health === 0 ? 'Dawn returns' : '';
  const opensWave = phaseSteps % WAVE_STEPS < BANNER_STEPS && phaseSteps < WAVES.length * WAVE_STEPS;
  return phase === 'NormalGameplay' && !autopilot && opensWave ? `Wave ${round * WAVES.length + wave + 1}` : '';
}

function captionOf(world: World): string {
  const { phase, phaseSteps, autopilot } = world;
  if (isGameOver(world)) return 'Steer or tap to fly again';
  if (phase === 'Cutscene') return LINES[Math.floor(((phaseSteps * STEP) / CUTSCENE_SECONDS) * LINES.length)] ?? '';
  return autopilot ? INVITATION : '';
}

/** Returns how to bring the figures over the game up to date. */
export function createHud(): (world: World) => void {
  const [hud, score, shields, novas] = [byId('hud'), byId('score'), byId('shields'), byId('novas')];
  const [multiplier, banner, caption] = [byId('multiplier'), byId('banner'), byId('caption')];
  const health = byId<HTMLProgressElement>('boss-health');
  return (world) => {
    const { player, phase, boss } = world;
    if (hud.dataset.phase !== phase) hud.dataset.phase = phase;
    setText(score, `${world.score}`.padStart(6, '0'));
    setText(multiplier, multiplierOf(world) > 1 ? `×${multiplierOf(world)}` : '');
    setText(shields, '◆'.repeat(player.shields).padEnd(MAX_SHIELDS, '◇'));
    setText(novas, `${player.novas}`);
    setText(banner, bannerOf(world));
    setText(caption, captionOf(world));
    if (boss && health.value !== boss.health) health.value = boss.health;
  };
}
