import { signal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { describeEntry, describeVerdict } from '../../../core/devtools/inspect/index.ts';
import { findProfile, isGroupName, LAYERS, layerTitle } from '../../../core/kernel/config/index.ts';
import { counted } from '../../../core/kernel/support/index.ts';
import type { Game } from '../model/game.ts';
import { levelsInForce } from '../model/levels.ts';
import { DEVICE, NO_RULE, nodeOf, parentsOf, pathThrough } from '../model/paths.ts';
import { chooserOf, showValue } from '../model/wording.ts';
import { arrowKeys, PlaceLink } from '../parts/controls.tsx';
import { LongList } from '../parts/long-list.tsx';
import { Stack } from '../parts/stack.tsx';
import { Wires } from './cascade-wires.tsx';

const selected = signal<string>();

interface Lighting {
  game: Game;
  lit: ReadonlySet<string> | undefined;
}

interface NodeProps extends Pick<Lighting, 'lit'> {
  id: string;
  title: ComponentChildren;
  kind?: string;
  children?: ComponentChildren;
}

function Node({ id, title, kind = '', lit, children }: NodeProps): VNode {
  return (
    <div class={`node ${kind}`} data-node={id} data-lit={lit && String(lit.has(id))}>
      <button
        aria-pressed={selected.value === id}
        onClick={() => (selected.value = selected.value === id ? undefined : id)}
      >
        {title}
      </button>
      {children}
    </div>
  );
}

function Column({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <div class="scroll" onKeyDown={arrowKeys('.node > button:first-child')}>
        {children}
      </div>
    </section>
  );
}

function Device({ game: { situation, selection, emulating, isSecure }, lit }: Lighting): VNode {
  const { renderer, model, platform, memory, deviceMemory, display, power } = situation.device;
  const { tier, confidence, reason } = selection.own;
  const facts = [
    selection.handheld ? 'handheld' : 'desktop',
    model,
    platform,
    memory ? `${memory} GiB` : deviceMemory && `about ${deviceMemory} GiB`,
    display && `${display.width}×${display.height}`,
    power,
  ];
  return (
    <Node id={DEVICE} lit={lit} title={`${emulating ?? 'This device'}: ${tier} tier`}>
      <p>
        {reason} ({confidence})
      </p>
      <p>{facts.filter(Boolean).join(' · ')}</p>
      <p class="code">{renderer}</p>
      {!isSecure && !emulating && (
        <p class="note warning">
          Over plain HTTP the browser hides its memory, battery and model, so the tier and the profile may differ over
          HTTPS.
        </p>
      )}
    </Node>
  );
}

const OUTCOMES = { matched: '✓', failed: '✗', skipped: '–' };

function Rules({ game: { selection, situation }, lit }: Lighting): VNode {
  const given = situation.profile !== undefined;
  return (
    <>
      {!selection.rules.some(({ outcome }) => outcome === 'matched') && (
        <Node id={NO_RULE} lit={lit} title={given ? 'Profile given' : 'No rule matched'}>
          <p>{given ? 'The rules are not tried' : 'The stock profile of its form and tier serves'}</p>
        </Node>
      )}
      <LongList items={selection.rules}>
        {(rule, index) => (
          <Node
            id={nodeOf.rule(index)}
            kind={rule.outcome}
            lit={lit}
            title={`${OUTCOMES[rule.outcome]} ${rule.profile}`}
          >
            <p>{describeVerdict(rule)}</p>
            <PlaceLink {...rule} />
          </Node>
        )}
      </LongList>
    </>
  );
}

function Profiles({ game: { selection, config }, lit, deciders }: Lighting & { deciders: Set<string> }): VNode {
  const layers = LAYERS.filter((layer) => deciders.has(nodeOf.layer(layer)));
  return (
    <>
      {selection.chain.map((name) => {
        const { entries = [], place } = findProfile(config.profiles, name) ?? {};
        const role = name === selection.profile ? 'Chosen' : selection.variants.includes(name) ? 'Variant' : 'Base';
        return (
          <Node key={name} id={nodeOf.profile(name)} lit={lit} title={name}>
            <p>
              {role} · sets {counted(entries.length, 'cvar')}
            </p>
            <PlaceLink {...place} />
          </Node>
        );
      })}
      {layers.length > 0 && <h2>Other layers</h2>}
      {layers.map((layer) => (
        <Node key={layer} id={nodeOf.layer(layer)} lit={lit} title={layerTitle(layer)} />
      ))}
    </>
  );
}

function Values({ game, lit }: Lighting): VNode {
  const all = [...game.cvars.values()].filter(({ name }) => !isGroupName(name));
  const isLit = ({ name }: { name: string }): boolean => !!lit?.has(nodeOf.cvar(name));
  // What follows from the selection comes to the top, unless that would move the very thing that was pressed.
  const stays = all.some(({ name }) => nodeOf.cvar(name) === selected.value);
  return (
    <LongList items={stays ? all : [...all.filter(isLit), ...all.filter((state) => !isLit(state))]}>
      {({ name, value, stack: [top] }) => {
        const title = (
          <>
            <span title={top && describeEntry(top)}>{name}</span> <span class="value">{showValue(value)}</span>
          </>
        );
        return <Node key={name} id={nodeOf.cvar(name)} kind="leaf code" lit={lit} title={title} />;
      }}
    </LongList>
  );
}

/** From the device to each value, left to right. Whatever is selected lights its path. */
export function Cascade({ game }: { game: Game }): VNode {
  const parents = parentsOf(game);
  const deciders = new Set(parents.values());
  const node = selected.value ?? '';
  const lit = parents.has(node) || deciders.has(node) ? pathThrough(parents, node) : undefined;
  const state = [...game.cvars.values()].find(({ name }) => nodeOf.cvar(name) === node);
  return (
    <>
      <div class="cascade">
        <Wires parents={parents} lit={lit} />
        <Column title="Device">
          <Device game={game} lit={lit} />
        </Column>
        <Column title="Rules">
          <Rules game={game} lit={lit} />
        </Column>
        <Column title="Profile chain">
          <Profiles game={game} lit={lit} deciders={deciders} />
        </Column>
        <Column title="Levels">
          {levelsInForce(game).map(({ name, source, entry }) => (
            <Node key={name} id={nodeOf.cvar(name)} lit={lit} title={source}>
              <p>by {chooserOf(entry)}</p>
            </Node>
          ))}
        </Column>
        <Column title="Cvars">
          <Values game={game} lit={lit} />
        </Column>
      </div>
      {state && (
        <div class="selection">
          <Stack game={game} state={state} />
        </div>
      )}
    </>
  );
}
