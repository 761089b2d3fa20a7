import { addressAt, fileBehind, sitemapLinks } from '../../core/features/site/addresses';
import { addressSlotAt, suggestAddresses } from '../../core/features/site/completion';
import { describePage } from '../../core/features/site/hover';
import { toRange } from '../convert';
import { toItem } from '../editing/completion';
import type { Module } from '../server';
import { registerMoves } from './moves';
import { Snapshots } from './snapshots';

const TOP = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

/** Each request looks at the cursor first, so that one about anything but a URL never waits for the site. */
export const registerSites: Module = (server) => {
  const snapshots = new Snapshots(server);
  const { capabilities, connection, providers } = server;

  connection.onDefinition(async ({ textDocument, position }) => {
    const open = server.ours(textDocument.uri);
    const address = open && addressAt(open.document, open.document.text.offsetAt(position));
    if (!address) return null;
    const originSelectionRange = toRange(open.document.text, address);
    const file = fileBehind(address, await snapshots.current(open));
    if (file === undefined) return null;
    return capabilities.textDocument?.definition?.linkSupport
      ? [{ originSelectionRange, targetUri: file, targetRange: TOP, targetSelectionRange: TOP }]
      : [{ uri: file, range: TOP }];
  });

  providers.hovers.push(async (open, { position }) => {
    const { text } = open.document;
    const address = addressAt(open.document, text.offsetAt(position));
    if (!address) return [];
    const range = toRange(text, address);
    const markdown = describePage(address.url, await snapshots.latest(open));
    return markdown === undefined ? [] : [{ markdown, range }];
  });

  providers.completions.push(async (open, { position }) => {
    const { document, version } = open;
    const slot = addressSlotAt(document, document.text.offsetAt(position));
    const site = slot && (await snapshots.latest(open));
    if (!site || open.version !== version) return [];
    return suggestAddresses(document, slot, site).map((each, rank) => toItem(server, document, each, rank));
  });

  providers.links.push(async (open) => {
    const { document } = open;
    if (document.kind !== 'index' && document.kind !== 'robots') return [];
    return sitemapLinks(document, await snapshots.current(open)).map((link) => ({
      range: toRange(document.text, link),
      ...(link.uri === undefined ? { target: link.url.href } : { target: link.uri, tooltip: 'Open the file' }),
    }));
  });

  return { definitionProvider: true, ...registerMoves(server, snapshots) };
};
