import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Measured } from '../../../core/auto/index.ts';
import { valueInUse } from '../../../core/kernel/config/index.ts';
import { SCREEN_PERCENTAGE } from '../../../core/kernel/cvars/index.ts';
import type { GroupCost } from '../../../core/devtools/protocol/index.ts';
import { priceListJson } from '../../../overlay/costs/index.ts';
import type { Game } from '../model/game.ts';
import { levelsInForce } from '../model/levels.ts';
import { Choice, Empty } from '../parts/controls.tsx';
import { perform } from '../ui.ts';

/** The group to measure, or nothing for all. */
const chosen = signal('');

const FIGURES = [
  { key: 'time', title: 'Time a frame', unit: ' ms', per: 1 },
  { key: 'draws', title: 'Draw calls', unit: '', per: 1 },
  { key: 'memory', title: 'Memory', unit: ' MiB', per: 2 ** 20 },
] as const;

interface BarProps {
  measured: Measured | undefined;
  figure: (typeof FIGURES)[number];
  /** What the full width stands for. */
  most: number;
}

function Bar({ measured, figure: { unit, per }, most }: BarProps): VNode {
  if (!measured) return <td class="muted">unknown</td>;
  const { value, noise } = measured;
  const percent = (amount: number): string => `${(100 * Math.max(0, amount)) / (most || 1)}%`;
  const short = (amount: number): number => +(amount / per).toFixed(1);
  return (
    <td>
      <span class="meter">
        <span class="fill" style={{ width: percent(value) }} />
        {short(noise) > 0 && (
          <span class="noise" style={{ left: percent(value - noise), right: percent(most - value - noise) }} />
        )}
      </span>
      {short(value)}
      {short(noise) > 0 && <span class="muted"> ±{short(noise)}</span>}
      {unit}
    </td>
  );
}

function Step({ step }: Pick<GroupCost['levels'][number], 'step'>): VNode {
  if (!step) return <td />;
  if (step.withinNoise) return <td class="muted">within the noise</td>;
  return <td>{`${step.value > 0 ? '+' : ''}${step.value.toFixed(1)} ms`}</td>;
}

/** As it is now, not as it was when the prices were measured. A group without levels is priced by percentages. */
function levelNow({ config, cvars }: Game, name: string): number {
  const group = config.groups.get(name);
  const valueOf = (cvar: string): number => Number(cvars.get(cvar)?.value);
  return group?.levels.size ? valueInUse(group, valueOf(name)) : valueOf(SCREEN_PERCENTAGE);
}

function PriceTable({ game, groups }: { game: Game; groups: GroupCost[] }): VNode {
  // One scale for all groups, so that the expensive ones stand out.
  const all = groups.flatMap(({ levels }) => levels);
  const scales = FIGURES.map(({ key }) =>
    all.reduce((most, { [key]: one }) => Math.max(most, one ? one.value + one.noise : 0), 0),
  );
  return (
    <table class="costs">
      <thead>
        <tr>
          {['Level', ...FIGURES.map(({ title }) => title), 'Over the level before'].map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      {groups.map(({ name, levels, notes }) => (
        <tbody key={name}>
          <tr>
            <th colSpan={5} scope="rowgroup">
              {name} <span class="muted">{notes.join(' ')}</span>
            </th>
          </tr>
          {levels.map((cost) => (
            <tr key={cost.level} aria-current={cost.level === levelNow(game, name)}>
              <th scope="row">{cost.label}</th>
              {FIGURES.map((figure, index) => (
                <Bar key={figure.key} measured={cost[figure.key]} figure={figure} most={scales[index]!} />
              ))}
              <Step step={cost.step} />
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}

function exportPrices(game: string, groups: GroupCost[]): void {
  const href = `data:application/json,${encodeURIComponent(priceListJson({ groups }))}`;
  Object.assign(document.createElement('a'), { href, download: `${game}-prices.json` }).click();
}

export function Costs({ game }: { game: Game }): VNode {
  const { progress, prices, error } = game.costs;
  const names = levelsInForce(game).map(({ name }) => name);
  const groups = names.includes(chosen.value) ? [chosen.value] : undefined;
  return (
    <>
      <div class="bar">
        <button
          class="primary"
          onClick={() => perform(game, progress ? { type: 'cancel' } : { type: 'measure', groups })}
        >
          {progress ? 'Cancel' : 'Measure'}
        </button>
        <Choice
          label="Groups"
          value={groups?.[0] ?? ''}
          options={[['', 'All'], ...names]}
          onChoose={(name) => (chosen.value = name)}
        />
        {prices && <button onClick={() => exportPrices(game.id, prices.groups)}>Export JSON</button>}
        {progress && <progress aria-label="Progress" value={progress.done} max={progress.total} />}
        <span class="muted" role="status">
          {progress?.label ?? error ?? (prices && `Time is ${prices.basis}`)}
        </span>
      </div>
      <div class="scroll">
        {prices ? (
          <PriceTable game={game} groups={prices.groups} />
        ) : (
          <Empty>
            Measuring steps each group through its levels on the running game, and then puts every value back. Keep the
            game in view, on a typical scene.
          </Empty>
        )}
      </div>
    </>
  );
}
