/** `console` is one. */
export type Logger = Record<'info' | 'warn' | 'error', (message: string, detail?: unknown) => void>;

/** Reports a fault that the game goes on from. */
export type Log = (level: 'warn' | 'error', message: string, ...detail: [unknown?]) => void;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
