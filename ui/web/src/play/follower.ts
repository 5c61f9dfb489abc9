import { Store } from "../store";

const NEAR_END = 48;
const ABOVE_PASSAGE = 24;

/** The places of the first and last passages on the page. With no first, it shows the end. */
export interface Range {
  first?: number;
  last: number;
}

/**
 * Keeps the end of a growing page in view, until the reader scrolls away from it. From then on it
 * keeps what they are reading still, whatever comes and goes above it. Not every browser would.
 */
export class Follower {
  readonly following = new Store(true);
  readonly range = new Store<Range>({ last: Infinity });
  page: HTMLElement | null = null;
  private top = 0;
  /** It follows no further than this one's start. A passage grows as its pictures load. */
  private passage: Element | null = null;
  /** A step to go to, as soon as it is on the page. */
  private wanted: string | null = null;
  private anchor: { element: Element; offset: number } | null = null;

  attach = (page: HTMLElement) => {
    this.page = page;
    const resized = new ResizeObserver(this.settle);
    const scrolled = () => this.notice(page);
    page.style.overflowAnchor = "none";
    page.addEventListener("scroll", scrolled);
    for (const part of [page, ...page.children]) resized.observe(part);
    return () => {
      page.removeEventListener("scroll", scrolled);
      resized.disconnect();
    };
  };

  toEnd = () => {
    this.showEnd();
    this.wanted = this.passage = null;
    this.follow();
  };

  /** A passage that arrives whole is read from its start, so go no further than that. */
  toPassage(step: string) {
    this.wanted = step;
    this.settle();
  }

  /** Puts the end of the story on the page, without going there. */
  showEnd() {
    if (this.range.get().last !== Infinity) this.range.set({ last: Infinity });
  }

  unlimit() {
    this.passage = null;
  }

  /** Call it when the page has changed. */
  settle = () => {
    const { page, wanted } = this;
    if (!page) return;
    this.notice(page);
    const found = wanted && page.querySelector(`[data-step="${CSS.escape(wanted)}"]`);
    if (found) [this.passage, this.wanted] = [found, null];
    if (found || this.following.get()) this.follow();
  };

  private follow() {
    const { page, passage } = this;
    if (!page) return;
    let limit = Infinity;
    if (passage?.isConnected) {
      limit = passage.matches(".greeting") ? 0 : offsetIn(page, passage) - ABOVE_PASSAGE;
    }
    const end = page.scrollHeight - page.clientHeight;
    page.scrollTop = Math.min(limit, end);
    this.mark(page);
    this.following.set(Math.max(limit, 0) >= end && this.range.get().last === Infinity);
  }

  private notice(page: HTMLElement) {
    const end = page.scrollHeight - page.clientHeight;
    // A page that shrinks is moved up by the browser, and not by the reader.
    const moved = this.top > end && end - page.scrollTop < 2 ? 0 : page.scrollTop - this.top;
    const { anchor } = this;
    const shift = anchor?.element.isConnected ? offsetIn(page, anchor.element) - anchor.offset : 0;
    if (Math.abs(shift) >= 1) page.scrollTop = this.top + moved + shift;
    const left = end - page.scrollTop;
    if (moved > 0) this.unlimit();
    if (this.range.get().last !== Infinity) this.following.set(false);
    else if (left < 2 || (moved > 0 && left < NEAR_END)) this.following.set(true);
    else if (moved < 0) this.following.set(false);
    this.mark(page);
  }

  private mark(page: HTMLElement) {
    const { top } = page.getBoundingClientRect();
    const steps = [...page.querySelectorAll("[data-step]")];
    const element = steps.find((step) => step.getBoundingClientRect().bottom > top);
    this.anchor = element ? { element, offset: offsetIn(page, element) } : null;
    this.top = page.scrollTop;
  }
}

function offsetIn(page: HTMLElement, element: Element) {
  return element.getBoundingClientRect().top - page.getBoundingClientRect().top + page.scrollTop;
}
