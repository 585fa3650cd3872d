// These packages ship no types. Only what the tooling calls is declared.

declare module 'pngjs' {
  export const PNG: { sync: { write(image: { width: number; height: number; data: Buffer }): Buffer } };
}

declare module 'web-ext' {
  interface RunOptions {
    sourceDir: string;
    target: string[];
    startUrl: string;
    noReload: boolean;
    firefox?: string;
    args?: string[];
  }

  interface BuildOptions {
    sourceDir: string;
    artifactsDir: string;
    filename: string;
    overwriteDest: boolean;
  }

  export interface Runner {
    registerCleanup(cleanup: () => void): void;
  }

  export const cmd: {
    run(options: RunOptions): Promise<Runner>;
    build(options: BuildOptions, more: { showReadyMessage: boolean }): Promise<{ extensionPath: string }>;
  };
}
