// The panel, as the hub's web page.
import { HEARTBEAT, hubRoute, joinHub, sendRevision } from '../../core/devtools/protocol/index.ts';
import { showPanel, type Connection, type ToPanel } from '../panel/index.ts';

let socket: WebSocket;

const connection: Connection = {
  listen(listener) {
    const address = hubRoute('panel');
    socket = new WebSocket(address.href.replace(/^http/, 'ws'));
    socket.onopen = () => listener({ type: 'site', access: 'enabled' });
    socket.onmessage = ({ data }: MessageEvent<string>) => listener(JSON.parse(data) as ToPanel);
    socket.onclose = async () => {
      listener({ type: 'lost' });
      const response = await fetch(address, { signal: AbortSignal.timeout(HEARTBEAT) }).catch(() => undefined);
      listener({ type: 'site', access: response?.status === 403 ? 'locked' : 'disabled' });
      setTimeout(() => connection.listen(listener), HEARTBEAT);
    };
  },
  send(message) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  },
  reloadPage: () => location.reload(),
  hub: { write: sendRevision },
};

joinHub(location.origin, 'panel');
showPanel(connection, document.body);
