/** The built page in Chromium, under its real policy, with the real server behind it. */

import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { pageHtml } from '../../client/src/overview/html';
import type { FromPage, ToPage } from '../../client/webview/messages';
import { OVERVIEW_ROWS, OVERVIEW_SUMMARY } from '../../server/src/protocol/messages';
import { closePage, openPage } from '../editor/browser';
import { until } from '../support/lsp';
import { dated, numbered, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import { overviewOf, SHOP } from './support';

/** Never reached: the test answers every request itself. */
const HOME = 'http://127.0.0.1/';

let blank: Page;

/** Plays the extension's part. */
async function show(files: Record<string, string>, settings?: object) {
  let answering: Promise<unknown> = Promise.resolve();
  const { server, uri } = await overviewOf(files, settings);
  const page = await blank.context().newPage();
  const errors: string[] = [];
  const commands: FromPage[] = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  page.on('console', (message) => errors.push(message.text()));
  onTestFinished(() => page.close());

  const post = (message: ToPage) => page.evaluate((data) => window.postMessage(data), message);
  await page.exposeFunction('tell', async (message: FromPage) => {
    if (message.type === 'ready') return post({ type: 'file', uri, name: Object.keys(files)[0] });
    if (message.type !== 'ask') return void commands.push(message);
    await answering;
    const method = message.topic === 'rows' ? OVERVIEW_ROWS : OVERVIEW_SUMMARY;
    await post({ type: 'answer', id: message.id, result: await server.request(method, { ...message.params, uri }) });
  });
  await page.addInitScript('window.acquireVsCodeApi = () => ({ postMessage: tell, getState() {}, setState() {} })');
  await page.route('**', (route) => {
    const name = route.request().url().slice(HOME.length);
    const body = pageHtml({ script: 'overview.js', styles: 'overview.css' });
    return route.fulfill(name ? { path: `dist/${name}` } : { body, contentType: 'text/html' });
  });
  await page.goto(HOME);

  const cells = page.locator('[role=gridcell].loc');
  return {
    page,
    server,
    post,
    errors,
    commands,
    cells,
    /** The server answers nothing until `work` is done. */
    whileBusy: (work: () => Promise<void>) => (answering = work()),
    button: (name: string) => page.getByRole('button', { name, exact: true }),
    untilPaths: (...paths: string[]) => until(async () => expect(await cells.allTextContents()).toEqual(paths)),
    untilCommand: (command: object) => until(() => expect(commands.at(-1)).toMatchObject(command)),
  };
}

describe('the page', () => {
  beforeAll(async () => {
    blank = await openPage();
  });
  afterAll(() => closePage(blank));

  const ALL = ['/', '/blog', '/blog/2024/spring', '/blog/café', '/shop/Ferns?size=a/b&pot=1'];

  test('narrows the table by a tile, a bar and a rule, and jumps to an entry', async () => {
    const { page, button, cells, untilPaths, untilCommand, errors } = await show({ 'sitemap.xml': SHOP });
    await untilPaths(...ALL);
    await button('/blog, 3 URLs').click();
    await button('Remove the filter /blog').waitFor();
    await untilPaths('/blog', '/blog/2024/spring', '/blog/café');
    await button('20 Mar 2024: 1 URL').click();
    await untilPaths('/blog/2024/spring');
    expect(await page.getByRole('status').textContent()).toBe('1 of 5 URLs');
    await cells.click();
    await untilCommand({ type: 'reveal', place: { line: 4, character: 12 }, takesFocus: false });

    await button('Remove the filter 20 Mar 2024').click();
    await page.getByRole('button', { name: 'error date-format' }).click();
    await untilPaths('/blog/café');
    await untilCommand({ type: 'reveal', place: { line: 5, length: 8 } });
    await button('Explain date-format').click();
    await untilCommand({ type: 'explain', rule: 'date-format' });
    expect(errors).toEqual([]);
  });

  test('lifts the filter by a file that the index no longer lists', async () => {
    const files = {
      'sitemap.xml': sitemapIndex(`${SITE}/a.xml`, `${SITE}/b.xml`),
      'a.xml': numbered(1),
      'b.xml': SHOP,
    };
    const { page, server, post, untilPaths } = await show(files);
    await page.locator('.parts').getByText('a.xml').click();
    await untilPaths('/p0');
    await (await server.open('sitemap.xml', numbered(2))).diagnostics();
    await post({ type: 'changed' });
    await untilPaths('/p0', '/p1');
  });

  test('leaves a narrow panel to the URLs', async () => {
    const { page, cells, untilPaths } = await show({ 'sitemap.xml': SHOP });
    await page.setViewportSize({ width: 226, height: 800 });
    await untilPaths(...ALL);
    expect((await cells.first().boundingBox())?.width).toBeGreaterThan(130);
  });

  test('says "Removed" of what nothing explains, and keeps the details of a narrow comparison in sight', async () => {
    const old = urlset(dated('/a', '2024-01-01') + url(`${SITE}/old`));
    const { page, server, post, button, untilCommand } = await show({
      'sitemap.xml': urlset(dated('/a', '2025-01-01')),
      'old.xml': old,
    });
    await page.setViewportSize({ width: 300, height: 900 });
    await server.run('compare', 'sitemap.xml', { against: 'old.xml' });
    await post({ type: 'changed' });
    await button('Removed, 1 URL').waitFor();
    const details = page.getByRole('gridcell', { name: '2024-01-01 → 2025-01-01' });
    const fits = () => details.evaluate((cell) => cell.clientWidth > 0 && cell.scrollWidth <= cell.clientWidth);
    await until(async () => expect(await fits()).toBe(true));
    await button('Ask the server').click();
    await untilCommand({ type: 'askServer' });

    await page.setViewportSize({ width: 425, height: 600 });
    const isWhole = (name: Element) => name.scrollWidth <= name.clientWidth;
    const redated = button('Redated, 1 URL').locator('.name');
    await until(async () => expect(await redated.evaluate(isWhole)).toBe(true));
    expect(await redated.locator('.kind').evaluate(isWhole)).toBe(true);
    expect((await details.boundingBox()).y).toBeLessThan(550);
  });

  test('works by keyboard, and keeps the focus through a redraw', async () => {
    const { page, button, untilPaths, untilCommand } = await show({ 'sitemap.xml': SHOP });
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await untilPaths(...ALL);
    await press('Tab', 'Tab', 'Tab', 'Tab', 'ArrowRight', 'Enter');
    await untilPaths(ALL[4]);
    expect(await page.locator(':focus').ariaSnapshot()).toBe('- \'button "May 2024: 1 URL" [pressed]\'');

    await press('Escape', '/', 'b', 'l', 'o');
    await untilPaths('/blog', '/blog/2024/spring', '/blog/café');
    await press('ArrowDown', 'End', 'Enter');
    await untilCommand({ type: 'reveal', place: { line: 5 }, takesFocus: true });
    const current = await page.getByRole('grid').getAttribute('aria-activedescendant');
    expect(await page.locator(`#${current}`).ariaSnapshot()).toContain('row "6 /blog/café 2024-5-1 error date-format"');

    await button('Modified').press('Enter');
    await untilPaths('/blog/2024/spring', '/blog', '/blog/café');
    expect(await page.locator('[aria-sort=descending]').textContent()).toBe('Modified');
  });

  test('keeps the row chosen while a search is still being answered', async () => {
    const { page, whileBusy, untilPaths } = await show({ 'sitemap.xml': SHOP });
    await untilPaths(...ALL);
    await whileBusy(async () => {
      await page.getByRole('searchbox').fill('blog');
      await page.getByRole('grid').press('ArrowDown');
    });
    await untilPaths('/blog', '/blog/2024/spring', '/blog/café');
    expect(await page.getByRole('row', { selected: true }).textContent()).toContain('/blog/2024/spring');
  });

  test('draws only the rows on screen, and reaches the last of 400,000', async () => {
    const list = Array.from({ length: 400_000 }, (_, index) => `${SITE}/p${index}\n`).join('');
    const { page, cells, button, untilCommand } = await show({ 'sitemap.txt': list });
    await cells.first().waitFor();
    await page.getByRole('grid').press('End');
    await page.getByText('/p399999').click();
    await untilCommand({ type: 'reveal', place: { line: 399_999 } });
    expect(await cells.count()).toBeLessThan(100);
    expect(await page.getByRole('grid').getAttribute('aria-rowcount')).toBe('400001');
    await button('Split…').click();
    await untilCommand({ type: 'split' });
  });

  test('follows an edit without losing its place', async () => {
    const { page, server, post, cells } = await show({ 'sitemap.xml': numbered(500) });
    await cells.first().waitFor();
    await page.getByRole('grid').press('End');
    await page.getByText('/p499').waitFor();
    await server.open('sitemap.xml', numbered(500).replace('/p499', '/edited'));
    await post({ type: 'changed' });
    await page.getByRole('row', { name: '/edited', selected: true }).waitFor();
    expect(await page.getByText('/p499').count()).toBe(0);
  });

  test('narrows an index to one of its files', async () => {
    const index = sitemapIndex(`${SITE}/a.xml`, `${SITE}/b.xml`);
    const { page, untilPaths } = await show({ 'sitemap.xml': index, 'a.xml': SHOP, 'b.xml': numbered(1) });
    await untilPaths(...ALL, '/p0');
    await page.getByRole('button', { name: /^b\.xml/ }).click();
    await untilPaths('/p0');
  });

  test('shows markup in the file as text, and its policy refuses markup and connections', async () => {
    const markup = '<img src=x onerror=alert(1)>';
    const text = `<![CDATA[${markup}]]>`;
    const entries = url(text) + dated(`/${text}/a`, text, `<priority>${text}</priority>`);
    const { page, untilPaths, errors } = await show({ 'sitemap.xml': urlset(entries) });
    await untilPaths(markup, `/${markup}/a`);
    expect(await page.getByRole('gridcell', { name: markup, exact: true }).count()).toBe(3);
    expect(await page.locator('img').count()).toBe(0);
    expect(errors).toEqual([]);

    await expect(page.evaluate("document.body.innerHTML = '<b>'")).rejects.toThrow('TrustedHTML');
    await expect(page.evaluate("fetch('overview.css')")).rejects.toThrow('Failed to fetch');
  });

  test('says why a file has no overview', async () => {
    const { page } = await show({ 'pom.xml': '<project/>' });
    await until(async () => expect(await page.getByRole('alert').textContent()).toMatch(/^pom.xml is not a sitemap/));
  });
});
