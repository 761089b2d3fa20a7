/** Text for a notification or a prompt, where `[a](command:…)` would be a link and `$(a)` an icon. */
export function plain(text: string): string {
  return text.replaceAll('](', ']\u200B(').replaceAll('$(', '$\u200B(');
}
