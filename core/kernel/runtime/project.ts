import {
  compile,
  filesOf,
  newFaults,
  type Config,
  type ConfigFile,
  type Diagnostic,
  type Sources,
} from '../config/index.ts';
import { builtInCvars, type Declarations } from '../cvars/index.ts';
import type { Addition, ConfigInput } from './api.ts';

/** The game's own sources together with those of its adapters, compiled. */
export interface Project {
  config: Config;
  /** Why the latest files were not taken. Empty if they are the ones that are running. */
  refused: Diagnostic[];
  refuse(this: void, faults: Diagnostic[]): void;
  /** Keeps the config that is running if `faultsOf` finds new faults in the other, and returns them. */
  replaceFiles(config: ConfigInput, faultsOf: (config: Config) => Diagnostic[]): Diagnostic[];
  /** Returns how to take the addition out again. */
  extend(addition: Addition<Declarations>): () => void;
  /** Whether a cvar is declared by the game or the core, or by an adapter that has a use for it in this game. */
  uses(name: string): boolean;
  /** Whether a file came with an adapter or a tool, and so cannot be saved into. */
  isAdapters(this: void, file: ConfigFile): boolean;
}

type Added = Sources & Pick<Addition<Declarations>, 'uses'>;

/** An addition's declarations and files, without the cvars that give way to the game's `own`. */
export function sourcesOf(
  { cvars, config, yields = [] }: Addition<Declarations>,
  own: Declarations,
): Required<Pick<Sources, 'cvars' | 'files'>> {
  const taken = yields.filter((name) => name in own);
  const without = (file: ConfigFile): ConfigFile => ({
    ...file,
    text: file.text.replace(/^(.*)=.*/gm, (line, name: string) => (taken.includes(name) ? '' : line)),
  });
  return {
    cvars: Object.fromEntries(Object.entries(cvars).filter(([name]) => !taken.includes(name))),
    files: filesOf(config).map((file) => (taken.length ? without(file) : file)),
  };
}

export function openProject(
  { cvars = {}, config, settings = {} }: Omit<Sources, 'files'> & { config?: ConfigInput },
  changed: () => void,
): Project {
  let ownFiles = filesOf(config);
  let additions: Added[] = [];
  const adapterFiles = new WeakSet<ConfigFile>();

  /** Additions come first, so that the game's declarations and files have the last word. */
  function build(extra: Sources[], files: ConfigFile[]): Config {
    return compile({
      cvars: Object.assign({}, ...extra.map((addition) => addition.cvars), cvars) as Declarations,
      // Each of several renderers brings the same file.
      files: [...new Set(extra.flatMap((addition) => addition.files)), ...files],
      settings,
    });
  }

  function adopt(extra: Added[], files: ConfigFile[], built = build(extra, files)): void {
    additions = extra;
    ownFiles = files;
    project.config = built;
    changed();
  }

  const project: Project = {
    config: build(additions, ownFiles),
    refused: [],
    isAdapters: (file) => adapterFiles.has(file) || file.name.startsWith('cvarcade/'),
    refuse(faults) {
      project.refused = faults;
      changed();
    },
    replaceFiles(input, faultsOf) {
      const files = filesOf(input);
      const built = build(additions, files);
      const faults = newFaults(faultsOf(built), faultsOf(project.config));
      if (!faults.length) adopt(additions, files, built);
      project.refuse(faults);
      return faults;
    },
    uses: (name) =>
      name in builtInCvars ||
      name in cvars ||
      additions.some((addition) => name in addition.cvars! && (addition.uses?.(name) ?? true)),
    extend(offered) {
      const addition = { ...sourcesOf(offered, cvars), uses: offered.uses };
      for (const [name, { type }] of Object.entries(addition.cvars)) {
        const declared = project.config.sources.cvars[name]?.type ?? type;
        if (declared !== type) throw new Error(`${name} is already declared as ${declared}.`);
      }
      for (const file of addition.files) adapterFiles.add(file);
      adopt([...additions, addition], ownFiles);
      return () =>
        adopt(
          additions.filter((other) => other !== addition),
          ownFiles,
        );
    },
  };
  return project;
}
