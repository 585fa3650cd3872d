import { signal, type Signal } from '@preact/signals';
import { render, type VNode } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import { messageOf } from '../../core/kernel/support/index.ts';
import type { Connection } from './connection.ts';
import type { FoundGame } from './model/frame.ts';
import { situationOf, type Game, type GameState } from './model/game.ts';
import { openSession, type Session } from './model/session.ts';
import { subjectsOf, type Subject } from './model/subjects.ts';
import { Choice } from './parts/controls.tsx';
import { Devices } from './parts/devices.tsx';
import { NoDevice, NoGame, NoPage } from './screens.tsx';
import { refusal } from './ui.ts';
import { Workspace } from './workspace.tsx';
import './styles/index.css';

const TOP_FRAME = 0;

const picked = signal<Pick<Subject, 'key' | 'label' | 'frameId'>>();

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

function gameOf(session: Session, frameId: number, found: FoundGame, state: GameState): Game {
  const { id, key, log, progress } = found;
  const answer: Game['answer'] = (action) => session.ask(frameId, key, action);
  const stateNow = (): GameState | undefined =>
    session.frames.value.get(frameId)?.games.find((one) => one.key === key)?.state;
  const others = subjectsOf(session).flatMap(({ label, game, isSpare }) =>
    game?.state && !isSpare && game.id === id && game.log !== log
      ? { label, situation: situationOf(game.state), overrides: game.state.overrides }
      : [],
  );
  return {
    ...state,
    id,
    log,
    progress,
    others,
    answer,
    hub: session.hub,
    ask: async (action) => (await answer(action)).error,
    latest: () => gameOf(session, frameId, found, stateNow() ?? state),
  };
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
  return <Workspace game={gameOf(session, frameId, found, found.state)} samples={frame.samples} />;
}

function Picker({ subjects, subject }: { subjects: Subject[]; subject: Subject }): VNode | null {
  if (subjects.length < 2) return null;
  return (
    <div class="bar picker">
      <Choice
        label="Game"
        value={subject.label}
        options={subjects.map(({ label }) => label)}
        onChoose={(label) => (picked.value = subjects.find((one) => one.label === label))}
      />
    </div>
  );
}

/** The panel never moves to another device by itself, or an edit that was meant for a phone could land elsewhere. */
function HubDevices({ session }: { session: Session }): VNode {
  const subjects = subjectsOf(session)
    .filter(({ game }) => game)
    .sort((a, b) => a.label.localeCompare(b.label));
  const devices = subjects.filter(({ isSpare }) => !isSpare);
  const wanted = picked.value ?? devices[0];
  const subject = subjects.find(({ key }) => key === wanted?.key);
  useEffect(() => void (picked.value ??= wanted), [wanted?.key]);
  const instances = subjects.filter(({ frame, game }) => frame === subject?.frame && game!.id === subject.game!.id);
  return (
    <>
      {devices.length > 0 && <Devices devices={devices} picked={wanted?.key} onPick={(one) => (picked.value = one)} />}
      {subject && <Picker subjects={instances} subject={subject} />}
      {subject ? (
        <div class="workspace" inert={!subject.isLive}>
          <SubjectView key={subject.key} session={session} subject={subject} />
        </div>
      ) : (
        <NoDevice session={session} awaited={wanted?.label} />
      )}
    </>
  );
}

function InspectedTab({ session }: { session: Session }): VNode {
  const subjects = subjectsOf(session);
  const { key, label, frameId } = picked.value ?? {};
  // A frame that reloads keeps its id, and has no game for a while. When its parent reloads, only the label is left.
  const subject =
    subjects.find((one) => one.key === key) ??
    subjects.find((one) => one.frameId === frameId && frameId !== TOP_FRAME) ??
    subjects.find((one) => one.label === label) ??
    subjects[0];
  return (
    <>
      {subject && <Picker subjects={subjects} subject={subject} />}
      {subject ? <SubjectView key={subject.label} session={session} subject={subject} /> : <NoPage session={session} />}
    </>
  );
}

function App({ session }: { session: Session }): VNode {
  return (
    <>
      {session.hub ? <HubDevices session={session} /> : <InspectedTab session={session} />}
      <Alert text={session.complaint} />
      <Alert text={refusal} />
    </>
  );
}

export const showPanel = (connection: Connection, parent: HTMLElement): void =>
  render(<App session={openSession(connection)} />, parent);
