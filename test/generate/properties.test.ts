/** Update and Check on small generated sites. */

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UNWATCHED } from '../../server/src/base/task';
import { join, toUri } from '../../server/src/base/uri';
import { CheckPipeline } from '../../server/src/core/operations/check/pipeline';
import { generate } from '../../server/src/core/operations/generate/commands';
import { applyPlan } from '../../server/src/core/operations/plan';
import { memoryWorkspace } from '../../server/src/core/workspace/memory';
import { readWhole } from '../../server/src/core/workspace/text-file';
import { locsIn, page, SITE, url, urlset } from '../support/sitemaps';
import { canonical, NOINDEX } from './support';

const ROOT = toUri('memory:/site');
const SITEMAP = join(ROOT, 'sitemap.xml');

/** The file of a page in each state. */
const STATES = {
  plain: () => page(),
  respelt: (name) => page(canonical(`/${name}`)),
  noindex: () => page(NOINDEX),
  redirect: () => page('<meta http-equiv="refresh" content="0; url=/x.html">'),
  copy: () => page(canonical('/y.html')),
  staging: (name) => page(canonical(`https://staging.test/${name}.html`)),
  fragment: () => '<p>Included</p>',
  deleted: () => undefined,
};
const EVIDENCE = ['noindex', 'redirect', 'copy', 'deleted'];

const site = fc.array(
  fc.record({ state: fc.constantFrom(...Object.keys(STATES)), isListed: fc.boolean(), hasComment: fc.boolean() }),
  { maxLength: 9 },
);

function build(pages) {
  const workspace = memoryWorkspace();
  const entries = ['/', '/x.html', '/y.html'].map((path) => url(SITE + path));
  for (const name of ['index', 'x', 'y']) workspace.set(join(ROOT, `${name}.html`), page());
  pages.forEach(({ state, isListed, hasComment }, index) => {
    const html = STATES[state](`p${index}`);
    if (html) workspace.set(join(ROOT, `p${index}.html`), html);
    if (isListed) entries.push(url(`${SITE}/p${index}.html`, hasComment ? '<!-- ours -->' : ''));
  });
  workspace.set(SITEMAP, urlset(entries.join('')));
  const project = (options) => ({
    workspace,
    folders: [],
    workingFolder: ROOT,
    options,
    nameOption: String,
    inform() {},
    log: expect.fail,
  });
  return {
    text: () => readWhole(workspace, SITEMAP),
    async update(options = {}) {
      const plan = await generate(ROOT, { ...project({ baseUrl: SITE, ...options }), task: UNWATCHED });
      return { written: await applyPlan(plan, workspace, UNWATCHED), ...plan.summarise(false).report };
    },
    async problems() {
      const result = await new CheckPipeline(project({})).checkFile(SITEMAP);
      const urlAt = ({ start }) => result.document.parsedBlockAt(start).entry?.loc?.text;
      return result.problems
        .filter(({ severity }) => severity !== 'hint')
        .map((problem) => urlAt(problem) ?? problem.rule.id);
    },
  };
}

const holds = (predicate) => fc.assert(fc.asyncProperty(site, predicate), { seed: 11, numRuns: 150 });

test('Update twice is Update once', () =>
  holds(async (pages) => {
    const { update } = build(pages);
    await update();
    expect((await update()).written).toEqual([]);
  }));

test('what Update leaves passes Check, but for the entries that it says are in doubt', () =>
  holds(async (pages) => {
    const { update, problems } = build(pages);
    const inDoubt = (await update()).doubtful.map(({ subject }) => subject);
    expect((await problems()).filter((each) => !inDoubt.includes(each))).toEqual([]);
    await update({ prune: true });
    expect(await problems()).toEqual([]);
  }));

test('--check is content only if Check finds nothing that Update would mend, and always if it finds nothing', () =>
  holds(async (pages) => {
    const { update, problems } = build(pages);
    const [found, { isStale, doubtful }] = [await problems(), await update({ check: true })];
    if (found.length === 0) expect(isStale).toBe(false);
    if (!isStale) expect(found.filter((each) => !doubtful.some(({ subject }) => subject === each))).toEqual([]);
  }));

test('no entry goes without evidence about its own page', () =>
  holds(async (pages) => {
    const { update, text } = build(pages);
    await update();
    const left = locsIn(await text()).map((loc) => loc.replace(/\.html$/, ''));
    pages.forEach(({ state, isListed, hasComment }, index) => {
      if (isListed && (hasComment || !EVIDENCE.includes(state))) expect(left).toContain(`${SITE}/p${index}`);
    });
  }));
