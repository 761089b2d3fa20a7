import type {
  CodeAction,
  CodeActionParams,
  CompletionItem,
  CompletionParams,
  Connection,
  DocumentLink,
  MarkupContent,
  Range,
} from 'vscode-languageserver';
import type { OpenDocument } from './documents';

type Provider<Args extends unknown[], Result> = (open: OpenDocument, ...args: Args) => Result | Promise<Result>;

export interface HoverPart {
  readonly markdown: string;
  readonly range: Range;
}

/** The requests that several modules answer together. A provider is asked only about documents that are ours. */
export class Providers {
  readonly completions: Provider<[offset: number, params: CompletionParams], CompletionItem[]>[] = [];
  readonly hovers: Provider<[offset: number], HoverPart | undefined>[] = [];
  /** Of two links that start at one place, the later provider's wins. */
  readonly links: Provider<[], DocumentLink[]>[] = [];
  readonly codeActions: Provider<[params: CodeActionParams], CodeAction[]>[] = [];

  constructor(connection: Connection, ours: (uri: string) => OpenDocument | undefined) {
    async function ask<Args extends unknown[], Result>(
      providers: readonly Provider<Args, Result>[],
      uri: string,
      argsFor: (open: OpenDocument) => Args,
    ): Promise<Result[]> {
      const open = ours(uri);
      return open ? Promise.all(providers.map(async (provide) => provide(open, ...argsFor(open)))) : [];
    }

    connection.onCompletion(async (params) => {
      const argsFor = ({ document }: OpenDocument): [number, CompletionParams] => [
        document.text.offsetAt(params.position),
        params,
      ];
      return (await ask(this.completions, params.textDocument.uri, argsFor)).flat();
    });
    connection.onHover(async ({ textDocument, position }) => {
      const answers = await ask(this.hovers, textDocument.uri, ({ document }): [number] => [
        document.text.offsetAt(position),
      ]);
      const parts = answers.filter((part) => part !== undefined);
      const contents: MarkupContent = {
        kind: 'markdown',
        value: parts.map(({ markdown }) => markdown).join('\n\n---\n\n'),
      };
      return parts[0] && { contents, range: parts[0].range };
    });
    connection.onDocumentLinks(async ({ textDocument }) => {
      const links = (await ask(this.links, textDocument.uri, (): [] => [])).flat();
      return [
        ...new Map(links.map((link) => [`${link.range.start.line}:${link.range.start.character}`, link])).values(),
      ];
    });
    connection.onCodeAction(async (params) => {
      const actions = (await ask(this.codeActions, params.textDocument.uri, (): [CodeActionParams] => [params])).flat();
      return actions.filter(({ kind }) => isWanted(kind ?? '', params));
    });
  }
}

/** Whether the client asks for code actions of this kind. */
export function isWanted(kind: string, { context }: CodeActionParams): boolean {
  return context.only?.some((wanted) => `${kind}.`.startsWith(`${wanted}.`)) ?? true;
}
