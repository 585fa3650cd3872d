import { didYouMean } from '../cvars/index.ts';

export interface Place {
  file: string;
  /** Counted from 1; 0 when the finding is about the whole file. */
  line: number;
}

export interface Diagnostic extends Place {
  severity: 'error' | 'warning';
  code: string;
  message: string;
}

/**
 * Records a finding, and gives nothing back, so that a reader can return it in place of what it could not read.
 * With `near`, an unknown name and where to look, the message ends in the nearest names.
 */
export type Complain = (place: Place, code: string, message: string, near?: [string, Iterable<string>]) => undefined;

/** Each search visits every name, so searching for every finding would take quadratic time on a huge faulty file. */
export const MAX_SEARCHES = 100;

export function complainInto(diagnostics: Diagnostic[], severity: Diagnostic['severity']): Complain {
  let searches = 0;
  return ({ file, line }, code, message, near) => {
    if (near && searches++ < MAX_SEARCHES) message += didYouMean(...near);
    diagnostics.push({ severity, code, file, line, message });
  };
}

/** Compares by message, since an edit further up moves a fault to another line. */
export function newFaults(faults: Diagnostic[], earlier: Diagnostic[]): Diagnostic[] {
  const known = new Set(earlier.map(({ message }) => message));
  return faults.filter(({ message }) => !known.has(message));
}

export const formatPlace = ({ file, line }: Place): string => (line ? `${file}:${line}` : file);

export const formatDiagnostic = (found: Diagnostic): string =>
  `${formatPlace(found)}: ${found.severity}: ${found.message}`;
