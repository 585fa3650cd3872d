import { execFileSync } from 'node:child_process';
import { Browser, detectBrowserPlatform, install, resolveBuildId } from '@puppeteer/browsers';
import which from 'which';

const BROWSERS = {
  chrome: {
    variable: 'CHROME_PATH',
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
    debian: ['chromium', 'libegl1', 'libgles2', 'libgl1-mesa-dri', 'fonts-dejavu-core'],
    download: Browser.CHROME,
  },
  firefox: {
    variable: 'FIREFOX_PATH',
    commands: ['firefox-esr', 'firefox'],
    debian: ['firefox-esr', 'xvfb', 'libegl1', 'libgl1', 'libgl1-mesa-dri'],
    download: Browser.FIREFOX,
  },
};

const onPath = (commands: string[]) => commands.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

/** Installs Debian packages where that is possible without asking, and says whether it did. */
export function aptInstall(packages: string[]) {
  if (process.getuid?.() !== 0 || !onPath(['apt-get'])) return false;
  console.error(`Installing ${packages.join(', ')}`);
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }, maxBuffer: Infinity };
  execFileSync('apt-get', ['update', '-qq'], options);
  execFileSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages], options);
  return true;
}

/** WebKitGTK's WebDriver server, if there is one to be had: it exists only for Linux, and only as a package. */
export function webKitDriverPath() {
  const find = () => process.env.WEBKIT_DRIVER_PATH || onPath(['WebKitWebDriver']);
  return find() || (aptInstall(['webkit2gtk-driver', 'xvfb', 'libegl1', 'libgl1', 'libgl1-mesa-dri']) && find());
}

/** The path of a browser: the user's own, else Debian's, else a download. Throws when there is none to be had. */
export async function browserPath(name: keyof typeof BROWSERS) {
  const { variable, commands, debian, download } = BROWSERS[name];
  const found = process.env[variable] || onPath(commands) || (aptInstall(debian) && onPath(commands));
  if (found) return found;
  try {
    const buildId = await resolveBuildId(download, detectBrowserPlatform()!, 'stable');
    return (await install({ browser: download, buildId, cacheDir: `${process.cwd()}/node_modules/.cache/browsers` }))
      .executablePath;
  } catch (cause) {
    throw new Error(`No ${name} was found and the download failed. Install one, or set ${variable}.`, { cause });
  }
}
