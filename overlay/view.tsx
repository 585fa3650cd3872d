import { signal, type ReadonlySignal } from '@preact/signals';
import { render, type JSX } from 'preact';
import { ConsoleView, Dialog, type ConsoleModel, type Controls } from './console/index.ts';
import { HudView, type Hud } from './hud/index.ts';
import { listen } from './listen.ts';
import styles from './styles.css?inline';

interface Parts {
  model: ConsoleModel;
  controls: Controls;
  hud: Hud;
}

type Props = Parts & { epoch: ReadonlySignal<number> };

function LiveHud({ hud, model, controls, epoch }: Props): JSX.Element | null {
  const display = hud.display.value;
  if (!display) return null;
  const { hudCorner } = model.preferences.current;
  return <HudView key={epoch.value} display={display} corner={hudCorner} floats={!controls.isOpen.value} />;
}

function Overlay(props: Props): JSX.Element {
  const { model, controls, epoch } = props;
  const isOpen = controls.isOpen.value;
  // All that is outside a modal dialog is hidden from screen readers, so the HUD moves in while the console is open.
  return (
    <>
      <Dialog isOpen={isOpen} epoch={epoch.value} close={controls.close}>
        <ConsoleView model={model} {...controls} />
        {isOpen && <LiveHud {...props} />}
      </Dialog>
      {!isOpen && <LiveHud {...props} />}
    </>
  );
}

/** Returns a function that puts the overlay's element in the page, or back in it if the page has thrown it out. */
export function createView(parts: Parts, lifetime: AbortSignal): () => void {
  const host = document.createElement('cvarcade-overlay');
  const root = host.attachShadow({ mode: 'open' });
  // Unlike a style element, this passes a strict content security policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [sheet];

  // A phone shrinks a page that has no viewport meta, and would shrink the overlay's text with it.
  const keepSize = (): void => host.style.setProperty('--px', `${Math.max(1, 1 / (visualViewport?.scale || 1))}px`);
  visualViewport?.addEventListener('resize', keepSize, { signal: lifetime });
  keepSize();

  // What entered the top layer last is on top, so the overlay enters again after an element goes fullscreen.
  const epoch = signal(0);
  listen('fullscreenchange', () => epoch.value++, { capture: true, signal: lifetime });
  lifetime.addEventListener('abort', () => {
    render(null, root);
    host.remove();
  });

  return () => {
    if (host.isConnected || !document.documentElement) return;
    // Beside the body, which may not exist yet, and which some games empty.
    document.documentElement.append(host);
    render(null, root);
    render(<Overlay {...parts} epoch={epoch} />, root);
  };
}
