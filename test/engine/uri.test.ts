import { expect, test } from 'vitest';
import { ancestorsOf, join, nameUnder, relativePath, resolvePath, toUri } from '../../server/src/base/uri';

test('on Windows, a drive letter and the case of a folder’s name do not count', () => {
  const file = toUri('file:///c%3A/Site/en%20gb/sitemap.xml');
  expect(nameUnder(toUri('file:///C:/site/'), file)).toBe('en gb/sitemap.xml');
  expect(nameUnder(toUri('file:///d:/site'), file)).toBeUndefined();
  expect(ancestorsOf(toUri('file:///C:/site')).at(-1)).toBe('file:///c%3A/');
});

test('elsewhere it does', () => {
  expect(nameUnder(toUri('file:///site'), toUri('file:///Site/a.html'))).toBeUndefined();
});

test.each(['a b/c#.html', '100%.html', 'café?.html'])('the name %s survives the way to a URI and back', (name) => {
  const folder = toUri('vscode-vfs://github/shop/site');
  expect(nameUnder(folder, join(folder, name))).toBe(name);
  expect(resolvePath(folder, `.\\${name}`)).toBe(join(folder, name));
  expect(relativePath(join(folder, 'docs'), join(folder, name))).toBe(`../${name}`);
});
