// The script that the hub gives a game's page.
import { connectToHub } from '../../overlay/agent/index.ts';

connectToHub(new URL((document.currentScript as HTMLScriptElement).src).origin);
