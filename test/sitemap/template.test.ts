import { expect, test } from 'vitest';
import { check, expectProblems, unmarked } from '../support/check';
import { link } from '../support/extensions';
import { DECLARATION, EXTENSIONS, NS, SITE, url } from '../support/sitemaps';
import { expectSilent, TEXT, withVideo } from '../support/values';

const WRONG = '<changefreq>⟦Weekly⟧</changefreq>';
const root = (content: string) => `<urlset xmlns="${NS}"${EXTENSIONS}>\n${content}\n</urlset>\n`;
const isTemplate = (text: string) => check(text).file.root.isTemplate;

test.each(
  Object.entries({
    'front matter': `\uFEFF---\r\nlayout: null\r\n...\r\n${DECLARATION}${root(url(SITE, WRONG))}`,
    Liquid: `---\n---\n${root(`{% for p in site.pages %}${url('{{ p.url | append: "&" }}', `{% if a < b %}<lastmod>{{ a }}</lastmod>{% else %}<lastmod>{{ b }}</lastmod>{% endif %}${WRONG}`)}{% endfor %}`)}`,
    Go: `{{ printf "<?xml version=\\"1.0\\"?>" | safeHTML }}\n${root(`{{- range .Pages -}}${url('{{ .Permalink }}', WRONG + link('{{ .Lang }}', '{{ .Permalink }}'))}{{ end }}{{/* <a> */}}`)}`,
    Django: `{% load static %}\n${DECLARATION}${root(url("https://{{ host }}{% url 'home' %}", `${WRONG}{# <a> #}{% comment %}<a> & {% endcomment %}`))}`,
    Jinja: root(`{% if a %}<url><loc>${SITE}/a</loc>{% else %}<url><loc>${SITE}/b</loc>{% endif %}${WRONG}</url>`),
    Nunjucks: `---js\n{ permalink: "/sitemap.xml" }\n---\n${root(`{% set u %}{{ page.url }}{% endset %}${url('{{ u }}', WRONG)}`)}`,
    ERB: `<% pages = all.select { |p| p.x > 1 && y } -%>\n${DECLARATION}${root(`<% pages.each do |p| %>${url('<%= p.url %>', WRONG)}<% end %>`)}`,
    PHP: `<?php echo '<?xml version="1.0"?>'; ?>\n${root(`<?php foreach ($all as $p): // it's all ?>${url('<?= $p->url ?>', WRONG)}<?php endforeach ?>`)}`,
    'PHP with short tags': root(`<? foreach ($all as $p) { ?>${url('<?echo $p?>', WRONG)}<? } ?><? endif ?>`),
    Blade: `{!! '<?xml version="1.0"?>' !!}\n${root(`@foreach ($all as $p)\n${url('{!! $p->url !!}', WRONG)}@endforeach`)}`,
    'a value in CDATA': root(url('<![CDATA[{{ url }}]]>', WRONG)),
    'computed attributes': root(url('{{ url }}', `${WRONG}<xhtml:link {{ attributes }}/>`)),
  }),
)('%s: only the literal value is reported', (_, marked) => {
  for (const text of [marked, marked.replace(/\r?\n/g, '\r')]) {
    expect(isTemplate(text)).toBe(true);
    expect(expectProblems('changefreq-value', text).fixed).toBe(unmarked(text).replace('Weekly', 'weekly'));
  }
});

test.each([
  `<?php echo '<urlset>'; foreach ($all as $p) echo "<url><loc>$p</loc></url>";`,
  `{% extends "base.xml" %}{% block urls %}${url('{{ a }}')}${url('{{ b }}')}{% endblock %}`,
  root('{% include entries %}'),
  root(url('{{ a }}?b&{{ entity }};')),
])('%j is silent', (text) => expectSilent(text));

test('literal names and ampersands are checked beside computed values', () => {
  expectProblems('unknown-element', root(url('{{ a }}', '<⟦lastmode⟧>{{ b }}</lastmode>')));
  expectProblems('xml-syntax', root(url('{{ site }}/?a=1⟦&⟧b=2')));
});

test('a text sitemap may be a template', () => {
  expectProblems('url-not-absolute', '{% for p in pages %}{{ p.url }}\n{% endfor %}\n⟦/about⟧\n', TEXT);
});

test.each(
  Object.entries({
    'a comment': root(`<!-- {% if a %} -->${url(SITE)}`),
    'a video’s title': withVideo('').replace('>T<', '>Using {% for %} in Liquid<'),
    'a feed’s text': `<rss><channel><item><description>Use {% raw %}</description><link>${SITE}</link></item></channel></rss>`,
    'one URL among real ones': root(url(SITE) + url(`${SITE}/{{slug}}`)),
  }),
)('template syntax in %s does not make a template', (_, text) => expect(isTemplate(text)).toBe(false));
