import { chromium, type Page } from 'playwright-core';
import { findProgram, Unavailable } from '../../client/launcher/environment';

/** The headless shell comes first, as it takes the least work to run. */
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

export function findChromium(): string {
  const program = findProgram(...NAMES);
  if (program) return program;
  throw new Unavailable(
    'Chromium is not on the PATH. On Debian, install it with:\n  sudo apt-get install chromium-headless-shell',
  );
}

/** With these, the browser can reach loopback only. */
const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-gpu',
  '--disable-quic',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export interface Screen {
  width?: number;
  height?: number;
  /** Device pixels per CSS pixel; 2 makes sharp screenshots. */
  scale?: number;
}

/** For windows that last seconds, in which optimising the workbench's code costs more than it gains. */
export const FOR_BRIEF_WINDOWS = '--js-flags=--no-maglev --no-turbofan --single-threaded-gc --min-semi-space-size=64';

/** Opens a blank page, in a headless Chromium of its own. */
export async function openPage(
  { width = 1280, height = 800, scale = 1 }: Screen = {},
  ...flags: string[]
): Promise<Page> {
  // Only a profile on disk, here a temporary one, keeps the workbench's compiled code from one window to the next.
  const context = await chromium.launchPersistentContext('', {
    executablePath: findChromium(),
    args: [...FLAGS, ...flags],
    viewport: { width, height },
    deviceScaleFactor: scale,
    locale: 'en-US',
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  context.setDefaultTimeout(60_000);
  return context.pages()[0];
}

export async function closePage(page: Page): Promise<void> {
  await page.context().close();
}

/**
 * Shows an address until `end`, in a window that nothing drives.
 * Playwright is not told of it, as it would be sent a copy of every message between the workbench and its server.
 */
export async function showUntil(url: string, end: Promise<unknown>): Promise<void> {
  const args = [...FLAGS, '--force-prefers-reduced-motion', '--lang=en-US'];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const session = await browser.newBrowserCDPSession();
  await session.send('Target.setDiscoverTargets', { discover: true });
  await session.send('Target.createTarget', { url, newWindow: true, width: 800, height: 600 });
  await new Promise((resolve, reject) => {
    const crashed = () => reject(new Error('The browser crashed.'));
    session.on('Target.targetCrashed', crashed);
    browser.on('disconnected', crashed);
    void end.then(resolve);
  });
  await browser.close();
}
