import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { LEVELS } from '../../support/config.ts';
import { folderWith } from '../../support/folder.ts';
import { startServe } from './serve.ts';

const GAME = {
  'DefaultScalability.ini': LEVELS,
  'DefaultDeviceProfiles.ini':
    '[Mobile DeviceProfile]\n+CVars=sg.EffectsQuality=1\n[Web_4K_Battery+Boss DeviceProfile]',
  'cvars.ts': `import { cvar, type Declarations } from 'cvarcade';
    export const cvars = { 'r.DetailMode': cvar.int(1, { max: 1 }) } satisfies Declarations;`,
};

function cvarcade(args: string, files: Record<string, string | Uint8Array> = GAME) {
  const run = spawnSync(process.execPath, [resolve('dist/lib/cli.js'), ...args.split(' ')], {
    cwd: folderWith(files),
    encoding: 'utf8',
    timeout: 30_000,
  });
  return { ...run, json: () => JSON.parse(run.stdout) };
}

describe('resolve', () => {
  it('gives each value with what it beat, as JSON', () => {
    const output = cvarcade('resolve . --tier low --handheld --set r.detailmode=2 --json').json();
    expect(output).toMatchObject({ profile: 'Mobile_Low', tier: 'low', chain: ['Web', 'Mobile', 'Mobile_Low'] });
    expect(output.cvars['r.DetailMode']).toEqual({
      value: 2,
      layer: 'console',
      source: 'console',
      overridden: [
        { value: 1, layer: 'scalability', source: 'EffectsQuality@1', file: 'DefaultScalability.ini', line: 4 },
      ],
    });
  });

  it('prints a table, for an epic desktop unless told otherwise', () => {
    const { stdout } = cvarcade('resolve . --display 3840x2160 --power battery --state Boss --player-tier medium');
    expect(stdout).toContain('Web > Desktop > Desktop_Epic > Web_4K_Battery+Boss');
    expect(stdout).toMatch(/r\.DetailMode +1 +Scalability \(EffectsQuality@1, DefaultScalability\.ini:4\)/);
  });

  it('tells a phone by its user agent or platform, as the game does', () => {
    expect(cvarcade('resolve . --user-agent Linux;Android;Mobile --json').json().profile).toBe('Mobile_Low');
    expect(cvarcade('resolve . --platform iOS --tier high --json').json().profile).toBe('Mobile_High');
    expect(cvarcade('resolve . --platform Windows --json').json().profile).toBe('Desktop_Epic');
  });

  it('answers for a state that no variant has, and says so', () => {
    expect(cvarcade('resolve . --state boss').stderr).toBe('');
    expect(cvarcade('resolve . --state Bos')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('Did you mean Boss?'),
    });
  });

  it("lets the game's declarations beat an adapter's, whatever their exports are called", () => {
    const files = {
      'a.ini': '[SystemSettings]',
      'cvars.ts': `import { cvar } from 'cvarcade';
        export const cvars = { 'r.A': cvar.int(1) };
        export const three = { cvars: { 'r.A': cvar.int(2) } };`,
    };
    expect(cvarcade('resolve . --cvars cvars.ts --json', files).json().cvars['r.A'].value).toBe(1);
  });

  it('lists only what differs between two profiles', () => {
    const { differences } = cvarcade('resolve . --profile Mobile_Epic --diff Desktop_Epic --json').json();
    expect(Object.keys(differences)).toEqual(['r.DetailMode', 'r.MaxMegapixels', 'sg.EffectsQuality']);
    expect(cvarcade('resolve . --profile Mobile_Low --diff Mobile_High').stdout).toMatch(
      /r\.Shadow\.Blobs +1 +ShadowQuality@0 +\(unset\)/,
    );
  });

  it('layers a folder as Base, Default, then the rest', () => {
    const names = ['Android.INI', 'DefaultB.ini', 'defaultA.ini', 'Base.ini', '._Base.ini', 'notes.txt'];
    const files = Object.fromEntries(names.map((name) => [name, `[Web DeviceProfile]\n+CVars=r.From=${name}`]));
    const { value, overridden } = cvarcade('resolve . --json', files).json().cvars['r.From'];
    expect([value, ...overridden.map((entry) => entry.value)]).toEqual(names.slice(0, 4));
  });

  it.each([
    ['UTF-8', (text: string) => Buffer.from(text)],
    ['UTF-16 LE', (text: string) => Buffer.from(text, 'utf16le')],
    ['UTF-16 BE', (text: string) => Buffer.from(text, 'utf16le').swap16()],
  ])('reads %s by its BOM', (_, encode) => {
    const files = { 'A.ini': encode('\ufeff[SystemSettings]\r\nr.Name=Café 東京') };
    expect(cvarcade('resolve A.ini --json', files).json().cvars['r.Name'].value).toBe('Café 東京');
  });

  it('answers in spite of a faulty line, and says what it left out', () => {
    const { status, stderr } = cvarcade('resolve . --cvars cvars.ts');
    expect([status, stderr]).toEqual([
      0,
      expect.stringContaining('DefaultScalability.ini:6: error: r.DetailMode takes'),
    ]);
  });
});

it.each([
  ['check .', 0, /0 errors and 3 warnings in 2 files/, GAME],
  ['check . --strict', 1, /r\.Shadow\.Blobs/, GAME],
  ['check . --cvars cvars.ts --json', 1, /"code": "undeclared-cvar"/, GAME],
  ['detect --renderer Mali-G720 --handheld --memory 6', 0, /^medium \(known\).*6 GiB/, GAME],
  ['resolve . --platform ios', 0, /Profile +Mobile_/, GAME],
  ['resolve . --profile Mobile_Lwo', 1, /Did you mean Mobile_Low/, GAME],
  ['resolve .', 1, /cycle/, { 'A.ini': '[Web DeviceProfile]\nBaseProfileName=Web' }],
  ['resolve .', 1, /limit of 64/, { 'A.ini': `[X@0]\nr.A=${'('.repeat(100)}` }],
  ['resolve .', 2, /16 MB/, { 'A.ini': new Uint8Array(17 << 20) }],
  ['resolve .', 2, /no \.ini file/, {}],
  ['resolve missing', 2, /missing/, GAME],
  ['resolve . --tier ultra', 2, /one of low, medium, high, epic/, GAME],
  ['resolve . --set r.DetialMode=1', 2, /Did you mean r\.DetailMode/, GAME],
  ['resolve . --display big', 2, /3840x2160/, GAME],
  ['resolve . --colour', 2, /--colour/, GAME],
  ['reslove', 2, /Did you mean resolve/, GAME],
])('cvarcade %s exits with %i, saying %s', (args, code, says, files) => {
  const { status, stdout, stderr } = cvarcade(args, files);
  expect([status, stdout + stderr]).toEqual([code, expect.stringMatching(says)]);
});

it('refuses an unknown flag with the near one', () => {
  expect(cvarcade('resolve . --profle Web')).toMatchObject({
    status: 2,
    stderr: 'resolve has no flag --profle. Did you mean --profile?\n',
  });
  expect(cvarcade('check . --profile Web').stderr).toBe('check has no flag --profile.\n');
});

it('names the files that it passes over in subfolders, unless they are listed', () => {
  const files = { 'config/a.ini': '', 'config/Android/AndroidEngine.ini': '' };
  expect(cvarcade('check config --strict', files)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/AndroidEngine\.ini: warning: .*not read/),
  });
  expect(cvarcade('resolve config', files).stderr).toContain('AndroidEngine.ini');
  expect(cvarcade('check config config/Android --strict', files).status).toBe(0);
  expect(cvarcade('check .', files).stderr).toContain('Subfolders are not read');
});

const SAVED = {
  'package.json': '{}',
  'config/a.ini':
    '[ViewDistanceQuality@0]\nr.ViewDistanceScale=0.5\n[Mobile_Low DeviceProfile]\n+CVars=sg.ShadowQuality=1',
};

it.each([
  [{ 'main.js': "import { attachThree } from 'cvarcade/three';" }, '', 0],
  [{ 'src/game/Scene.tsx': 'const { Scalable } = await import("cvarcade/r3f");' }, '', 0],
  [
    {
      'main.js': "import {\n  attachThree,\n} from 'cvarcade/three';",
      'cvars.ts': GAME['cvars.ts'].replace('DetailMode', 'Fog'),
    },
    ' --cvars cvars.ts',
    0,
  ],
  [{ 'main.js': "import { attachPixi } from 'cvarcade/pixi';" }, '', 2],
  [{ 'main.ts': "// import 'cvarcade/three';\nimport type { ThreeCvars } from 'cvarcade/three';" }, '', 2],
  [
    { 'node_modules/a/a.js': "import 'cvarcade/three';", 'b/package.json': '{}', 'b/b.js': "import 'cvarcade/three';" },
    '',
    2,
  ],
])('check knows the levels of the adapters that the game imports: %j', (source, flags, warnings) => {
  expect(cvarcade(`check config --json${flags}`, { ...SAVED, ...source }).json().diagnostics).toHaveLength(warnings);
});

it.each([
  ['imports', "import 'cvarcade/webgl';", ''],
  ['exports', '', `export { webGlCvars } from '${pathToFileURL('dist/lib/webgl.js').href}';`],
])('check leaves r.MSAA to a game that declares its own, and %s an adapter', (_, main, exported) => {
  const files = {
    'package.json': '{}',
    'main.js': main,
    'cvars.ts': `import { cvar } from 'cvarcade'; ${exported}
      export const cvars = { 'r.MSAA': cvar.enum('on', { values: ['off', 'on'] }) };`,
    'config/a.ini': '[Edges@0]\nr.MSAA=off\n[Edges@1]\nr.MSAA=on\n[TextureQuality@0]\nr.Streaming.PoolSize=32',
  };
  expect(cvarcade('check config --cvars cvars.ts --json', files).json()).toEqual({ diagnostics: [] });
});

it.each([{ 'package.json': '{}' }, {}])('resolve has the levels of the script tag, beside %j', (others) => {
  const files = { ...others, 'a.ini': '', 'index.html': '<script data-auto src="js/cvarcade.js"></script>' };
  expect(cvarcade('resolve a.ini --json', files).json().cvars['r.MSAA'].file).toBe('cvarcade/webgl');
});

it.each(['babylon', 'phaser', 'pixi', 'r3f', 'three', 'webgl'])('resolve has the levels of cvarcade/%s', (entry) => {
  const files = { 'package.json': '{}', 'a.ini': '', 'main.js': `import 'cvarcade/${entry}';` };
  expect(cvarcade('resolve a.ini --json', files).json().cvars['r.MSAA'].file).toBe(
    `cvarcade/${entry.replace('r3f', 'three')}`,
  );
});

it("hangs up on a socket whose address only starts like the hub's", async () => {
  const { port } = await startServe(folderWith(GAME));
  const headers = { connection: 'upgrade', upgrade: 'websocket' };
  const [error] = await once(
    request({ host: '127.0.0.1', port, path: '/__cvarcade/../other', headers }).end(),
    'error',
  );
  expect(error.code).toBe('ECONNRESET');
});

const NOISY = {
  'config/a.ini': '',
  'cvars.ts': `console.log('hello'); process.stdout.write('there'); setInterval(() => {}, 1000);\n${GAME['cvars.ts']}`,
};

it('ends, with whole JSON, after a cvars module that logs and leaves a timer', () => {
  const run = cvarcade('check config --cvars cvars.ts --json', NOISY);
  expect([run.status, run.json(), run.stderr]).toEqual([0, { diagnostics: [] }, 'hello\nthere']);
});

it("lets a build end after a cvars module's timer", () => {
  const script = `import plugin from '${pathToFileURL('dist/lib/vite.js').href}'; import { build } from '${pathToFileURL('node_modules/vite/dist/node/index.js').href}';
    await build({ plugins: [plugin({ cvars: 'cvars.ts' })] });`;
  const cwd = folderWith({
    ...NOISY,
    'index.html': '<script type="module">import "cvarcade/config"</script>',
    'build.mjs': script,
  });
  expect(spawnSync(process.execPath, ['build.mjs'], { cwd, timeout: 30_000 }).status).toBe(0);
});
