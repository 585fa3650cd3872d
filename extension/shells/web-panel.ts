// The panel, as the hub's web page.
import { HEARTBEAT, HUB_PATH, sendRevision } from '../../core/devtools/protocol/index.ts';
import { showPanel, type Connection, type ToPanel } from '../panel/index.ts';

let socket: WebSocket;

const connection: Connection = {
  listen(listener) {
    // The query has the secret, where one is needed.
    socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}${HUB_PATH}panel${location.search}`);
    socket.onopen = () => listener({ type: 'site', access: 'enabled' });
    socket.onmessage = ({ data }: MessageEvent<string>) => listener(JSON.parse(data) as ToPanel);
    socket.onclose = () => {
      listener({ type: 'lost' });
      listener({ type: 'site', access: 'disabled' });
      setTimeout(() => connection.listen(listener), HEARTBEAT);
    };
  },
  send(message) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  },
  reloadPage: () => location.reload(),
  hub: { write: (revision) => sendRevision(revision, location.href) },
};

showPanel(connection, document.body);
