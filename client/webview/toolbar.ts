import { element } from './dom';

const STEPS: Readonly<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  Home: -Infinity,
  End: Infinity,
};

/** Buttons that share one stop of the Tab key, with the arrow keys to move among them. */
export class Toolbar {
  readonly element: HTMLElement;
  private buttons: HTMLButtonElement[] = [];
  private current: HTMLButtonElement | undefined;

  constructor(className: string, label: string) {
    this.element = element('div', { class: className, role: 'toolbar', 'aria-label': label, tabindex: -1 });
    this.element.addEventListener('focusin', ({ target }) => {
      if (target instanceof HTMLButtonElement) this.setCurrent(target);
    });
    this.element.addEventListener('keydown', (event) => {
      const step = STEPS[event.key];
      if (step === undefined || !this.current || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.buttons[Math.min(Math.max(this.buttons.indexOf(this.current) + step, 0), this.buttons.length - 1)]?.focus();
    });
  }

  /** The focus stays on the button with the same `name`. */
  fill(children: readonly HTMLElement[]): void {
    // A page that takes the focus while the user types in the editor would swallow their keys.
    const hasFocus = document.hasFocus() && this.element.contains(document.activeElement);
    this.element.replaceChildren(...children);
    this.buttons = [...this.element.querySelectorAll('button')];
    this.setCurrent(this.buttons.find(({ name }) => name === this.current?.name) ?? this.buttons[0]);
    if (hasFocus) (this.current ?? this.element).focus({ preventScroll: true });
  }

  private setCurrent(current: HTMLButtonElement | undefined): void {
    this.current = current;
    for (const each of this.buttons) each.tabIndex = each === current ? 0 : -1;
  }
}
