import { signal, type Signal } from '@preact/signals';
import { render, type VNode } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { messageOf } from '../../core/support/index.ts';
import type { Connection } from './connection.ts';
import type { FoundGame, Frame } from './model/frame.ts';
import type { Game } from './model/game.ts';
import { openSession, type Session } from './model/session.ts';
import { Choice } from './parts/controls.tsx';
import { NoGame, NoPage } from './screens.tsx';
import { refusal } from './ui.ts';
import { Workspace } from './workspace.tsx';
import './styles/index.css';

/** A game, or a frame that has none. */
interface Subject {
  /** Says which it is in a way that outlasts a reload. */
  label: string;
  frameId: number;
  frame: Frame;
  game?: FoundGame;
}

const picked = signal<string>();

/** Games come first, then frames that draw, and then the top frame. */
function subjectsOf(frames: ReadonlyMap<number, Frame>): Subject[] {
  const seen = new Map<string, number>();
  const subjects = [...frames]
    .sort(([a], [b]) => a - b)
    .flatMap(([frameId, frame]) =>
      (frame.games.length ? frame.games : [undefined]).map((game): Subject => {
        const name = `${game?.id ?? 'No game'} at ${frame.url.replace(/^\w+:\/\/|[?#].*/g, '')}`;
        const number = (seen.get(name) ?? 0) + 1;
        seen.set(name, number);
        return { label: number > 1 ? `${name} (${number})` : name, frameId, frame, game };
      }),
    );
  return subjects.sort((a, b) => Number(!a.game) - Number(!b.game) || Number(b.frame.draws) - Number(a.frame.draws));
}

function Alert({ text }: { text: Signal<string | undefined> }): VNode | null {
  if (!text.value) return null;
  return (
    <p class="note error" role="alert">
      {text.value}
      <button class="icon end" aria-label="Dismiss" onClick={() => (text.value = undefined)}>
        ×
      </button>
    </p>
  );
}

function SubjectView({
  session,
  subject: { frameId, frame, game: found },
}: {
  session: Session;
  subject: Subject;
}): VNode {
  const [error, retry] = useErrorBoundary() as [unknown, () => void];
  if (error) {
    return (
      <p class="note error" role="alert">
        This game cannot be shown: {messageOf(error)} <button onClick={retry}>Try again</button>
      </p>
    );
  }
  if (!found?.state) return <NoGame frame={frame} game={found} />;
  const game: Game = { ...found.state, id: found.id, ask: (action) => session.ask(frameId, found.key, action) };
  return <Workspace game={game} samples={frame.samples} />;
}

function App({ session }: { session: Session }): VNode {
  const subjects = subjectsOf(session.frames.value);
  const subject = subjects.find(({ label }) => label === picked.value) ?? subjects[0];
  return (
    <>
      {subjects.length > 1 && (
        <div class="bar picker">
          <Choice
            label="Game"
            value={subject!.label}
            options={subjects.map(({ label }) => label)}
            onChoose={(label) => (picked.value = label)}
          />
        </div>
      )}
      {subject ? <SubjectView key={subject.label} session={session} subject={subject} /> : <NoPage session={session} />}
      <Alert text={session.complaint} />
      <Alert text={refusal} />
    </>
  );
}

export const showPanel = (connection: Connection, parent: HTMLElement): void =>
  render(<App session={openSession(connection)} />, parent);
