import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Sample } from '../../../core/devtools/protocol/index.ts';
import { sum } from '../../../core/kernel/support/index.ts';
import type { Frame } from '../model/frame.ts';
import type { Subject } from '../model/subjects.ts';

/** The frame rate is that of the last so many milliseconds. After as long without a frame, there is none. */
const WINDOW = 1500;

function rateOf(samples: Sample[]): string {
  const recent = samples.filter(({ time }) => time > samples.at(-1)!.time - WINDOW);
  return `${Math.round((1000 * recent.length) / sum(recent.map(({ interval }) => interval)))} fps`;
}

function FrameRate({ frame: { samples } }: { frame: Frame }): VNode {
  const latest = samples.value;
  const [stale, setStale] = useState<Sample[]>();
  useEffect(() => {
    const timer = setTimeout(() => setStale(latest), WINDOW);
    return () => clearTimeout(timer);
  }, [latest]);
  return <b>{latest.length && stale !== latest ? rateOf(latest) : 'no frames'}</b>;
}

interface DevicesProps {
  devices: Subject[];
  /** The key of the device on show. */
  picked?: string;
  onPick(this: void, device: Subject): void;
}

/** Every game that is connected to the hub. */
export function Devices({ devices, picked, onPick }: DevicesProps): VNode {
  return (
    <div class="bar devices" role="group" aria-label="Devices">
      {devices.map((device) => {
        const { key, label, game, frame, isLive } = device;
        return (
          <button
            key={key}
            class="device"
            title={frame.url}
            aria-pressed={key === picked}
            onClick={() => onPick(device)}
          >
            <span>{label}</span>{' '}
            <span>
              {game?.state && `${game.state.tier} tier · `}
              {isLive ? <FrameRate frame={frame} /> : <b class="muted">not answering</b>}
            </span>
          </button>
        );
      })}
    </div>
  );
}
