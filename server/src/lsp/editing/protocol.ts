/** From our client, with the position after a typed `>` or `-`. */
export const AFTER_TYPING = 'sitemap/afterTyping';

export interface AfterTypingResult {
  /** The end tag to add there. */
  readonly endTag?: string | undefined;
  /** Whether a value, or a part of one, starts there and has suggestions. */
  readonly hasSuggestions: boolean;
}
