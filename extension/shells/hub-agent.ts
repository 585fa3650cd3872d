// The script that the hub gives a game's page. `cvarcade serve` puts a line before it that leaves the ini files on its tag.
import type { ConfigFile } from '../../core/kernel/config/index.ts';
import { connectToHub } from '../../overlay/agent/index.ts';

const { src, files } = document.currentScript as HTMLScriptElement & { files?: ConfigFile[] };
connectToHub(new URL(src).origin, files);
