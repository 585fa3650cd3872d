// Pages in the Chromium that all tests share. What a test opens is closed when it ends, and the rest with the file.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Frame, Page, Viewport } from 'puppeteer-core';
import { expect, inject, vi } from 'vitest';
import { launchChromium, type Renderer } from './chromium.ts';
import { cleanUp } from './cleanup.ts';
import { installClock } from './clock.ts';
import { runnerIn } from './runner.ts';
import { bundle, pageWith, serve } from './site.ts';

export interface PageOptions {
  renderer?: Renderer;
  viewport?: Partial<Viewport>;
  /** Puts the page on a stepped clock. While it is paused, so is Puppeteer's `waitForFunction`. */
  clock?: 'paused' | 'playing';
}

export interface ModuleOptions extends PageOptions {
  /** Packages to bundle in the place of others. */
  packages?: Record<string, string>;
  body?: string;
  query?: string;
  /** Matches the errors and warnings that the page may log. Any other fails the test. */
  expected?: RegExp;
}

const OF_SOFTWARE_RENDERING = /GPU stall|fallback to software|WebGPU is experimental|Failed to load resource/;

const browsers: Partial<Record<Renderer, Promise<Browser>>> = {};

/** Starts on first use. Its pipe closes with the worker, which ends it. */
export const sharedChromium = (renderer: Renderer = 'swiftshader') =>
  (browsers[renderer] ??= launchChromium({
    renderer,
    // Compositing a window through an emulated GPU costs four times as much, but WebGPU shows nothing without it.
    args: renderer === 'webgpu' ? [] : ['--disable-gpu-compositing'],
    userDataDir: mkdtempSync(join(inject('profiles'), renderer)),
    handleSIGTERM: false,
  }));

/** A blank page with storage of its own. For a second tab that shares it, call `page.browserContext().newPage()`. */
export async function newPage({ renderer, viewport, clock }: PageOptions = {}) {
  const context = await (await sharedChromium(renderer)).createBrowserContext();
  cleanUp(() => context.close());
  const page = await context.newPage();
  await page.setViewport({ width: 400, height: 300, ...viewport });
  if (clock) await page.evaluateOnNewDocument(installClock, clock === 'playing');
  return page;
}

/** As `serve`, closed by itself. */
export async function host(...args: Parameters<typeof serve>) {
  const site = await serve(...args);
  cleanUp(() => site.close());
  return site;
}

/** Gathers what a page throws, and what it or its GPU complains of. */
export function complaintsOf(page: Page, expected?: RegExp) {
  const complaints: string[] = [];
  const add = (text: string) => OF_SOFTWARE_RENDERING.test(text) || expected?.test(text) || complaints.push(text);
  page.on('pageerror', (error) => add(String(error)));
  page.on('console', (message) => ['error', 'warn'].includes(message.type()) && add(message.text()));
  return complaints;
}

/** Runs functions in a page, and waits on them, with the exports of one of its modules. */
export function exportsOf<Exports>(place: Page | Frame, url?: string) {
  const run = runnerIn<Exports>(place, url);

  /** Waits for a truthy result, whether or not the page's clock runs. */
  const until = <Args extends unknown[], Result>(work: (exports: Exports, ...args: Args) => Result, ...args: Args) =>
    vi.waitUntil(() => run(work, ...args), { timeout: 60_000, interval: 20 });

  return { run, until };
}

/** Opens a page that loads one source file, given from the project's root, and waits until that has run. */
export async function openModule<Exports>(entry: string, options: ModuleOptions = {}) {
  const { packages, body, query = '', expected } = options;
  const [script, page] = await Promise.all([bundle(entry, { packages }), newPage(options)]);
  const site = await host({ '/': pageWith('/page.js', body), '/page.js': script });
  const complaints = complaintsOf(page, expected);
  cleanUp(() => expect(complaints, 'what the page complained of').toEqual([]));
  await page.goto(site.url + query);
  const { run, until } = exportsOf<Exports>(page);
  await run(() => {});
  return { page, run, until, complaints };
}
