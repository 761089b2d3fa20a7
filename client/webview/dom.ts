type Attributes = Record<string, string | number | boolean | undefined>;
type Child = Node | string | undefined;

/** A string always becomes a text node or an attribute's value, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) made.setAttribute(name, String(value));
  }
  made.append(...children.filter((child) => child !== undefined));
  return made;
}

export function span(className: string, ...children: Child[]): HTMLElement {
  return element('span', { class: className }, ...children);
}

export function button(attributes: Attributes, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const made = element('button', attributes, ...children);
  made.addEventListener('click', onClick);
  return made;
}

/** Sets custom properties for the style sheet. The content security policy forbids a `style` attribute. */
export function withVariables<T extends HTMLElement>(target: T, variables: Record<string, string | number>): T {
  for (const [name, value] of Object.entries(variables)) target.style.setProperty(`--${name}`, String(value));
  return target;
}

/** A landmark with a heading. */
export function card(className: string, title: string, aside: Child, ...children: Child[]): HTMLElement {
  const heading = element('div', { class: 'heading' }, element('h2', {}, title), aside);
  return element('section', { class: `card ${className}`, 'aria-label': title }, heading, ...children);
}

/** Rewriting the same text would make a screen reader say it again. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
