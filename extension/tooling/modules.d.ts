// These packages ship no types. Only what the tooling calls is declared.

declare module 'pngjs' {
  export const PNG: { sync: { write(image: { width: number; height: number; data: Buffer }): Buffer } };
}

declare module 'web-ext' {
  interface BuildOptions {
    sourceDir: string;
    artifactsDir: string;
    filename: string;
    overwriteDest: boolean;
  }

  interface Internals {
    showReadyMessage: boolean;
    manifestData: { name: string; version: string };
    fileFilter?: { wantFile(path: string): boolean };
  }

  export const cmd: {
    build(options: BuildOptions, more: Internals): Promise<{ extensionPath: string }>;
  };
}
