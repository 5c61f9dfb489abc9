import { Store } from "../store";

const NEAR_END = 48;
const ABOVE_PASSAGE = 24;

/** Keeps the end of a growing page in view, until the reader scrolls away from it. */
export class Follower {
  readonly following = new Store(true);
  private page: HTMLElement | null = null;
  private top = 0;
  /** As far as it follows. A passage may grow once its pictures and panels have their size. */
  private limit = Infinity;

  attach = (page: HTMLElement) => {
    this.page = page;
    const scrolled = () => this.notice(page);
    const resized = new ResizeObserver(() => {
      this.notice(page);
      if (this.following.get()) this.scrollTo(this.limit);
    });
    page.addEventListener("scroll", scrolled);
    for (const part of [page, ...page.children]) resized.observe(part);
    return () => {
      page.removeEventListener("scroll", scrolled);
      resized.disconnect();
    };
  };

  toEnd = () => this.scrollTo(Infinity);

  /** A passage that arrives whole is read from its start, so go no further than that. */
  toPassage(passage: Element) {
    if (!this.page) return;
    const offset = passage.getBoundingClientRect().top - this.page.getBoundingClientRect().top;
    this.scrollTo(this.page.scrollTop + offset - ABOVE_PASSAGE);
  }

  unlimit() {
    this.limit = Infinity;
  }

  scrollTo(top: number) {
    if (!this.page) return;
    this.limit = top;
    const end = this.page.scrollHeight - this.page.clientHeight;
    this.page.scrollTop = Math.min(top, end);
    this.top = this.page.scrollTop;
    this.following.set(Math.max(top, 0) >= end);
  }

  private notice(page: HTMLElement) {
    const left = page.scrollHeight - page.clientHeight - page.scrollTop;
    const moved = page.scrollTop - this.top;
    if (moved > 0) this.unlimit();
    // A page that shrinks moves up too, but stays at its end.
    if (left < 2 || (moved > 0 && left < NEAR_END)) this.following.set(true);
    else if (moved < 0) this.following.set(false);
    this.top = page.scrollTop;
  }
}
