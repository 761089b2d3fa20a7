/** The source, the address and the file that Generate proposes. Each is a line of its review, and can be changed there. */

import { QuickPickItemKind, Uri, window, workspace, type QuickPickItem } from 'vscode';
import type { GenerateOptions, GenerateSummary, SiteDescription } from '../../../server/src/protocol/messages';
import { plain } from '../messages';
import { answerTo, askForBaseUrl } from '../prompts';
import type { Server } from '../server';
import type { Alternative } from '../writing/command';
import { askWherePagesAre, folderName, type PageOrigin } from './sources';

const OUTPUTS = [
  { name: 'sitemap.xml', about: 'for search engines', options: {} },
  { name: 'sitemap.xml.gz', about: 'compressed XML', options: { gzip: true } },
  { name: 'sitemap.txt', about: 'only the URLs, one a line', options: { format: 'text' } },
  { name: 'sitemap.html', about: 'a page for visitors', options: { format: 'html' } },
] as const;

/** Ends a review, so that Generate starts again from this source. */
export class OtherSource extends Error {
  constructor(readonly origin: PageOrigin) {
    super();
  }
}

export function partsOfProposal(
  server: Server,
  { name }: PageOrigin,
  site: SiteDescription,
  { baseUrl, main, existed }: GenerateSummary,
): Alternative[] {
  const isGuess = site.source !== undefined && baseUrl === site.baseUrl;
  return [
    {
      label: '$(folder) Source…',
      description: plain(name ?? folderName(Uri.parse(site.root))),
      async choose() {
        throw new OtherSource(await askWherePagesAre(server));
      },
    },
    {
      label: '$(globe) Address…',
      description: plain(isGuess ? `${baseUrl}, going by ${site.source}` : baseUrl),
      choose: async () => ({ baseUrl: await askForAddress(site, baseUrl) }),
    },
    {
      label: '$(file) File…',
      description: plain(workspace.asRelativePath(Uri.parse(main)) + (existed ? '' : ' (new)')),
      choose: async () => ({ format: undefined, gzip: undefined, overwrite: undefined, ...(await askForOutput(site)) }),
    },
  ];
}

export function askForAddress({ root }: SiteDescription, suggestion?: string): Promise<string> {
  return askForBaseUrl(titleFor(root), 'The site’s public address, with which each of its URLs starts.', suggestion);
}

/** A file that is there can be updated or replaced. */
async function askForOutput({ root, outputs }: SiteDescription): Promise<GenerateOptions> {
  type Item = QuickPickItem & { readonly options?: GenerateOptions };
  const present = OUTPUTS.filter(({ name }) => outputs.includes(name)).flatMap(({ name, options }): Item[] => [
    { label: `Update ${name}`, description: 'keeps what you wrote in it', options },
    { label: `Replace ${name}`, description: 'builds it afresh', options: { ...options, overwrite: true } },
  ]);
  const absent = OUTPUTS.filter(({ name }) => !outputs.includes(name)).map(({ name, about, options }) => ({
    label: `Create ${name}`,
    description: about,
    options,
  }));
  const items: Item[] = [...present, { label: '', kind: QuickPickItemKind.Separator }, ...absent];
  const prompt = { title: titleFor(root), placeHolder: 'What should be written?', ignoreFocusOut: true };
  const { options = {} } = await answerTo(window.showQuickPick(items, prompt));
  return options;
}

function titleFor(root: string): string {
  return `Sitemap of ${plain(folderName(Uri.parse(root)))}`;
}
