/** From our client, with the position after a typed `>`. The answer is the end tag to add there, or `null`. */
export const CLOSE_TAG = 'sitemap/closeTag';

export interface CloseTagResult {
  readonly endTag: string;
  /** Whether there are values to offer between the tags. */
  readonly hasSuggestions: boolean;
}
