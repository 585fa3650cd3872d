// What the panel shows when it has no game to show: why, and what to do next.
import type { ComponentChildren, VNode } from 'preact';
import { whichAddressToOpen } from '../../core/devtools/protocol/index.ts';
import { isCompatible, PROTOCOL_VERSION } from '../../core/kernel/support/index.ts';
import type { FoundGame, Frame } from './model/frame.ts';
import type { Session } from './model/session.ts';
import { FrameCharts } from './parts/frame-charts.tsx';

function Screen({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <div class="screen">
      <h1>{title}</h1>
      {children}
    </div>
  );
}

export function NoPage({ session: { access, reloadPage } }: { session: Session }): VNode {
  if (access.value === 'disabled') {
    return (
      <Screen title="cvarcade is not enabled on this site">
        <p>
          It runs on localhost only, until you say otherwise. Press its button in the browser's toolbar, under
          Extensions, and turn it on for this site.
        </p>
        <p>It cannot run on the browser's own pages or on file: addresses.</p>
      </Screen>
    );
  }
  return (
    <Screen title="Waiting for the page">
      <p>The page has not answered. It may be loading, or paused in the debugger. If it is neither, reload it.</p>
      <button class="primary" onClick={reloadPage}>
        Reload the page
      </button>
    </Screen>
  );
}

export function NoDevice({ session, awaited }: { session: Session; awaited?: string }): VNode {
  if (session.access.value === 'locked') {
    return (
      <Screen title="The panel needs the dev server's secret">
        <p>{whichAddressToOpen()}</p>
      </Screen>
    );
  }
  if (session.access.value === 'disabled') {
    return (
      <Screen title="The dev server does not answer">
        <p>The panel keeps trying.</p>
      </Screen>
    );
  }
  return awaited ? (
    <Screen title={`Waiting for ${awaited}`}>
      <p>It is asleep, loading or off the network, and comes back here by itself.</p>
      <p>If its tab was closed, open the game again and pick it above.</p>
    </Screen>
  ) : (
    <Screen title="No game is open">
      <p>
        Open the game in another window. For a phone, start the server with <code>--host</code> and scan the QR code in
        the terminal.
      </p>
    </Screen>
  );
}

function NoCore(): VNode {
  return (
    <Screen title="No cvarcade game in this frame">
      <p>
        A game shows here once it calls <code>createScalability()</code>, in the page or in a worker that calls{' '}
        <code>reportFrames()</code>, unless it passes <code>devtools: false</code>. If it is embedded from another site,
        turn that site on from the extension's button in the browser's toolbar.
      </p>
    </Screen>
  );
}

function OtherProtocol({ game: { id, protocol } }: { game: FoundGame }): VNode {
  return (
    <Screen title="This game has another version of cvarcade">
      <p>
        {id} speaks protocol {protocol}, and this extension speaks {PROTOCOL_VERSION}. Update{' '}
        {protocol > PROTOCOL_VERSION ? 'the extension' : "the game's cvarcade package"}.
      </p>
    </Screen>
  );
}

/** Frames and draw calls need nothing from the game, so they show all the same. */
export function NoGame({ frame, game }: { frame: Frame; game?: FoundGame }): VNode {
  return (
    <>
      {game && !isCompatible(game) ? <OtherProtocol game={game} /> : <NoCore />}
      <FrameCharts samples={frame.samples.value} />
    </>
  );
}
