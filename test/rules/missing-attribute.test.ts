import { expect, test } from 'vitest';
import { link } from '../support/extensions';
import { entryWith, SITE } from '../support/sitemaps';
import { expectSilent, offers, withVideo } from '../support/values';

const HREF = `href="${SITE}/a"`;
const WHOLE = link('en', `${SITE}/a`);

test.each([
  [`<⟦xhtml:link⟧ hreflang="en" ${HREF}/>`, `preferred: <xhtml:link hreflang="en" ${HREF} rel="alternate"/>`],
  [`<⟦xhtml:link⟧ rel="alternate" ${HREF}/>`, `unsafe: <xhtml:link rel="alternate" ${HREF} hreflang=""/>`],
  [WHOLE.replace('hreflang', '⟦hrefLang⟧'), `preferred: ${WHOLE}`],
  [WHOLE.replace('hreflang', '⟦lang⟧'), `preferred: ${WHOLE}`],
])('%s', (marked, fix) => expect(offers('missing-attribute', entryWith, marked).fixes).toEqual([fix]));

test('neither relationship is preferred', () => {
  expect(offers('missing-attribute', withVideo, '<⟦video:platform⟧>tv</video:platform>').fixes).toEqual([
    'unsafe: <video:platform relationship="allow">tv</video:platform>',
    'unsafe: <video:platform relationship="deny">tv</video:platform>',
  ]);
});

test.each([
  `rel="alternate" media="only screen" ${HREF}`,
  `rel="amphtml" ${HREF}`,
  'rel="alternate" href="android-app://test.shop/a"',
])('a link with %s needs no hreflang', (attributes) => expectSilent(entryWith(`<xhtml:link ${attributes}/>`)));
