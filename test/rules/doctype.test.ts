import { expect, test } from 'vitest';
import { expectProblems, loudRules } from '../support/check';
import { SITE } from '../support/sitemaps';
import { expectSilent, rss, withLoc } from '../support/values';

const withDoctype = (doctype: string, loc = `${SITE}/a`) => withLoc(loc).replace('<urlset', `${doctype}\n<urlset`);

test('is removed with its line, but not by Fix All', () => {
  expect(expectProblems('doctype', withDoctype('⟦<!DOCTYPE⟧ urlset SYSTEM "sitemap.dtd">')).fixes).toMatchObject([
    { safe: false, preferred: true, result: withLoc(`${SITE}/a`) },
  ]);
});

test('its entities are neither expanded nor reported, and keep it from being removed unasked', () => {
  const marked = withDoctype('⟦<!DOCTYPE⟧ urlset [<!ENTITY site "no URL">]>', '&site;/a');
  expect(expectProblems('doctype', marked).fixes).toMatchObject([{ preferred: false }]);
});

test('a feed may have one', () => expectSilent(`<!DOCTYPE rss>${rss('Tue, 05 Mar 2024 09:30:00 GMT')}`));

test('in lower case it is not even well-formed', () => {
  expect(loudRules(withDoctype('<!doctype urlset>'))).toEqual(['doctype', 'xml-syntax']);
});
