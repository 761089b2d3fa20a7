import { describe, expect, test } from 'vitest';
import { applyEdits, replace } from '../../server/src/base/edits';
import { complete } from '../../server/src/core/features/completion';
import { asPlainText } from '../../server/src/core/features/completion/suggestion';
import { asSnippet } from '../../server/src/lsp/completion';
import { documentOf, loudRules } from '../support/check';
import { DECLARATION, entryWith, NS, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';

const FREQUENCIES = ['always', 'hourly', 'daily', 'weekly', 'monthly', 'yearly', 'never'];
const EXTENSIONS = ['image:image', 'video:video', 'news:news', 'xhtml:link'];
const ENTRIES = ['url', 'url with all fields'];

function at(marked: string, isTriggered = false) {
  const text = marked.replace('¦', '');
  const document = documentOf(text);
  const suggestions = complete(document, marked.indexOf('¦'), isTriggered);
  const named = (label: string) => suggestions.find((each) => each.label === label) ?? expect.fail(`no ${label}`);
  return {
    labels: suggestions.map(({ label }) => label),
    named,
    accept(label: string) {
      const { span, draft, otherEdits = [] } = named(label);
      return applyEdits(text, [replace(span, asPlainText(draft, document, span.start)), ...otherEdits]);
    },
  };
}

const video = (children: string) => `<video:video>${children}</video:video>`;

describe('in an entry', () => {
  test.each([
    ['<changefreq>¦</changefreq>', FREQUENCIES],
    ['<changefreq>¦\n', FREQUENCIES],
    ['<changefreq>\n  ¦\n</changefreq>', FREQUENCIES],
    ['<changefreq>¦\n  daily\n</changefreq>', []],
    ['<lastmod>¦</lastmod>', ['2025-06-15', '2025-06-15T12:00:00Z']],
    ['<priority>¦</priority>', ['1.0', '0.9', '0.8', '0.7', '0.6', '0.5', '0.4', '0.3', '0.2', '0.1', '0.0']],
    ['<lastmod>2024-03-05</lastmod><¦', ['changefreq', 'priority', ...EXTENSIONS]],
    ['<¦\n<priority>1</priority>', ['lastmod', 'changefreq', ...EXTENSIONS]],
    ['<lastmod>\n<changefreq>daily</changefreq><priority>1</priority>¦', EXTENSIONS],
    ['<image:image><¦</image:image>', ['image:loc']],
    [video('<video:live>¦</video:live>'), ['yes', 'no']],
    [video('<video:platform>web ¦</video:platform>'), ['mobile', 'tv']],
    [video('<video:platform relationship="¦">'), ['allow', 'deny']],
    [video('<video:player_loc ¦>'), []],
    ['<xhtml:link ¦ hreflang="de"/>', ['rel', 'href']],
    ['<xhtml:link rel="alternate"\n  h¦', ['hreflang', 'href']],
    ['<xhtml:link rel="¦" hreflang="de"/>', ['alternate']],
    ['<xhtml:link rel="alternate"¦/>', []],
    ['<changefreq>daily</changefreq¦>', ['/changefreq']],
    ['<changefreq>daily<¦</changefreq>', []],
    ['<!-- <changefreq>¦ -->', []],
    ['<![CDATA[<¦]]>', []],
    ['<¦ priority>1</priority>', []],
    ['<unknown><¦</unknown>', []],
  ])('%j offers %j', (children, labels) => expect(at(entryWith(children)).labels).toEqual(labels));

  test.each([
    ['<changefreq>mo¦thly</changefreq>', 'monthly', '<changefreq>monthly</changefreq>'],
    ['<changefreq>we¦', 'weekly', '<changefreq>weekly</changefreq>'],
    ['<changefreq>we¦\n<priority>1</priority>', 'weekly', '<changefreq>weekly</changefreq>\n<priority>1</priority>'],
    ['<lastmod>2020-¦01-01</lastmod>', '2025-06-15', '<lastmod>2025-06-15</lastmod>'],
    ['¦', 'priority', '<priority></priority>'],
    ['pri¦', 'priority', '<priority></priority>'],
    ['<¦', 'priority', '<priority></priority>'],
    ['<¦>', 'priority', '<priority></priority>'],
    ['<pri¦>', 'priority', '<priority></priority>'],
    ['<pri¦></pri>', 'priority', '<priority></priority>'],
    ['<priority¦', 'priority', '<priority></priority>'],
    ['<pri¦o>0.5</prio>', 'priority', '<priority>0.5</priority>'],
    ['<pri¦o>0.5</priority>', 'priority', '<priority>0.5</priority>'],
    ['<priority>1</¦', '/priority', '<priority>1</priority>'],
    ['<priority>1<¦>', '/priority', '<priority>1</priority>'],
    ['<¦', 'xhtml:link', '<xhtml:link rel="alternate" hreflang="" href=""/>'],
    ['<xhtml:link hreflang="germ¦"/>', 'de', '<xhtml:link hreflang="de"/>'],
    ["<xhtml:link hreflang='de-a¦'/>", 'AT', "<xhtml:link hreflang='de-AT'/>"],
    [video('<video:restriction>IE ¦</video:restriction>'), 'GB', video('<video:restriction>IE GB</video:restriction>')],
    [video('<¦'), 'video:platform', video('<video:platform relationship=""></video:platform>')],
  ])('%j with %s gives %j', (children, label, result) => {
    expect(at(entryWith(children)).accept(label)).toBe(entryWith(result));
  });

  test('codes are found by name', () => {
    expect(at(entryWith('<xhtml:link hreflang="¦"/>')).named('de').keywords).toBe('de German');
    expect(at(entryWith('<xhtml:link hreflang="de-¦"/>')).named('AT').keywords).toBe('AT Austria');
    const { labels } = at(entryWith('<news:news><news:publication><news:language>¦'));
    expect(labels.filter((label) => label.startsWith('zh'))).toEqual(['zh-cn', 'zh-tw']);
  });

  test('after a trigger character, Enter cannot accept an element that was not begun', () => {
    expect(at(entryWith('¦'), true).labels).toEqual([]);
    expect(at(entryWith('<changefreq>¦'), true).labels).toEqual(FREQUENCIES);
  });
});

describe('namespaces', () => {
  const image = (prefix: string) => `<${prefix}:image><${prefix}:loc></${prefix}:loc></${prefix}:image>`;
  const declared = (prefix: string) => ` xmlns:${prefix}="http://www.google.com/schemas/sitemap-image/1.1"`;

  test('an extension is declared on the root', () => {
    expect(at(urlset(url(SITE, '<¦'))).accept('image:image')).toBe(
      urlset(url(SITE, image('image')), declared('image')),
    );
  });

  test('the file’s own prefixes are used', () => {
    const result = at(urlset(url(SITE, '<¦'), declared('i'))).accept('i:image');
    expect(result).toBe(urlset(url(SITE, image('i')), declared('i')));
    expect(at(`<s:urlset xmlns:s="${NS}"><¦</s:urlset>`).accept('s:url')).toContain('<s:url><s:loc></s:loc></s:url>');
  });

  test('the root is offered those that it lacks', () => {
    expect(at(urlset('', `${declared('i')} ¦`)).labels).toEqual(['xmlns:video', 'xmlns:news', 'xmlns:xhtml']);
  });
});

describe('entries', () => {
  test.each(['¦', '<¦', '<ur¦', '<url¦', '<url¦>'])('%s offers one, first, between others or last', (typed) => {
    const [entry, line] = [url(`${SITE}/a`), `  ${typed}\n`];
    for (const body of [line + entry, entry + line + entry, entry + line])
      expect(at(urlset(body)).labels).toEqual(ENTRIES);
  });

  test('one follows the file’s origin, indentation and line ends', () => {
    const file = (rest: string) => urlset(`\t<url><loc>${SITE}/a</loc></url>\n\t${rest}\n`).replaceAll('\n', '\r\n');
    expect(at(file('<¦')).accept('url')).toBe(file(`<url>\n\t\t<loc>${SITE}/</loc>\n\t</url>`));
  });

  test('one with all fields is valid as it comes', () => {
    const result = at(urlset(`${url(`${SITE}/a`)}  ¦\n`)).accept('url with all fields');
    expect(result).toMatch(/<lastmod>2025-06-15<.*<changefreq>weekly<.*<priority>0.5</s);
    expect(loudRules(result)).toEqual([]);
  });

  test('an index gets sitemaps, and nothing is offered outside the root', () => {
    expect(at(sitemapIndex().replace('</', '¦</')).labels).toEqual(['sitemap', 'sitemap with all fields']);
    expect(at(`${urlset('')}¦`).labels).toEqual([]);
    expect(at(urlset('').replace('<urlset', '¦\n<urlset')).labels).toEqual([]);
  });

  test.each(['¦', '<¦', '<¦>', 'urls¦', '<urls¦', `${DECLARATION}¦`, `${DECLARATION.trim()}¦`])(
    '%j grows into a valid file',
    (marked) => {
      for (const label of ['urlset', 'sitemapindex']) {
        const result = at(marked).accept(label);
        expect(result.startsWith(`${DECLARATION}<${label} `)).toBe(true);
        expect(loudRules(result)).not.toContain('xml-syntax');
      }
    },
  );
});

test('a template’s literal values are completed, and its expressions are not', () => {
  const template = (rest: string) => urlset(`{% for p in pages %}${url('{{ p.url }}', rest)}{% endfor %}`);
  expect(at(template('<changefreq>¦</changefreq>')).labels).toEqual(FREQUENCIES);
  expect(at(template('<changefreq>{{ p.¦ }}</changefreq>')).labels).toEqual([]);
  expect(at(template('<changefreq>{{ p.often }}¦</changefreq>')).labels).toEqual([]);
  expect(at(template('{% if p.¦ %}')).labels).toEqual([]);
});

test('in a template, an extension is declared on the root below the front matter', () => {
  const template = (rest: string, attributes = '') =>
    `---\n---\n${urlset(`{% for p in pages %}${url('{{ p.url }}', rest)}{% endfor %}`, attributes)}`;
  expect(at(template('<¦')).accept('xhtml:link')).toBe(
    template('<xhtml:link rel="alternate" hreflang="" href=""/>', ' xmlns:xhtml="http://www.w3.org/1999/xhtml"'),
  );
});

test('a feed’s date is in the feed’s own form', () => {
  const { labels } = at('<rss><channel><item><pubDate>¦</pubDate></item></channel></rss>');
  expect(labels).toEqual(['Sun, 15 Jun 2025 12:00:00 GMT']);
});

test('text in a snippet stays text', () => {
  expect(asSnippet(['$a\\', { preset: '${b}' }])).toBe('\\$a\\\\${1:\\${b\\}}');
});
