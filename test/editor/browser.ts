import { chromium, type Page } from 'playwright-core';
import { findProgram, Unavailable } from '../../client/launcher/environment';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

export function findChromium(): string {
  const program = findProgram(...NAMES);
  if (program) return program;
  throw new Unavailable('Chromium is not on the PATH. On Debian, install it with:\n  sudo apt-get install chromium');
}

export interface Screen {
  width?: number;
  height?: number;
  /** Device pixels per CSS pixel; 2 makes sharp screenshots. */
  scale?: number;
}

/** Opens a blank page, in a headless Chromium of its own, that can reach loopback only. */
export async function openPage({ width = 1280, height = 800, scale = 1 }: Screen = {}): Promise<Page> {
  // Only a profile on disk, here a temporary one, keeps the workbench's compiled code from one window to the next.
  const context = await chromium.launchPersistentContext('', {
    executablePath: findChromium(),
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-gpu',
      '--disable-quic',
      '--disable-sync',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
    viewport: { width, height },
    deviceScaleFactor: scale,
    locale: 'en-US',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  context.setDefaultTimeout(60_000);
  return context.pages()[0];
}

export async function closePage(page: Page): Promise<void> {
  await page.context().close();
}
