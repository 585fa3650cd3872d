import {
  compile,
  filesOf,
  newFaults,
  type Config,
  type ConfigFile,
  type Diagnostic,
  type Sources,
} from '../config/index.ts';
import type { Declarations } from '../cvars/index.ts';
import type { ConfigInput } from './api.ts';

/** The game's own sources together with those of its adapters, compiled. */
export interface Project {
  config: Config;
  /** Why the latest files were not taken. Empty if they are the ones that are running. */
  refused: Diagnostic[];
  refuse(this: void, faults: Diagnostic[]): void;
  /** Keeps the config that is running if `faultsOf` finds new faults in the other, and returns them. */
  replaceFiles(config: ConfigInput, faultsOf: (config: Config) => Diagnostic[]): Diagnostic[];
  /** Returns how to take the addition out again. */
  extend(addition: { cvars: Declarations; config?: ConfigInput }): () => void;
}

export function openProject(
  { cvars = {}, config, settings = {} }: Omit<Sources, 'files'> & { config?: ConfigInput },
  changed: () => void,
): Project {
  let ownFiles = filesOf(config);
  let additions: Sources[] = [];

  /** Additions come first, so that the game's declarations and files have the last word. */
  function build(extra: Sources[], files: ConfigFile[]): Config {
    return compile({
      cvars: Object.assign({}, ...extra.map((addition) => addition.cvars), cvars) as Declarations,
      files: [...extra.flatMap((addition) => addition.files), ...files],
      settings,
    });
  }

  function adopt(extra: Sources[], files: ConfigFile[], built = build(extra, files)): void {
    additions = extra;
    ownFiles = files;
    project.config = built;
    changed();
  }

  const project: Project = {
    config: build(additions, ownFiles),
    refused: [],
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
    extend({ cvars: more, config: defaults }) {
      for (const [name, { type }] of Object.entries(more)) {
        const declared = project.config.sources.cvars[name]?.type ?? type;
        if (declared !== type) throw new Error(`${name} is already declared as ${declared}.`);
      }
      const addition = { cvars: more, files: filesOf(defaults) };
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
