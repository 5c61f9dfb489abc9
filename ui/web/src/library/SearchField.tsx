import { Search } from "lucide-react";
import { useEffect, useRef } from "react";
import { t } from "../text";
import { useMediaQuery } from "../useMediaQuery";

/** `/` goes to it from anywhere but a field or a dialog. */
export function SearchField(props: { value: string; onChange: (value: string) => void }) {
  const field = useRef<HTMLInputElement>(null);
  const narrow = useMediaQuery("(width < 36rem)");

  useEffect(() => {
    function jump(event: KeyboardEvent) {
      if (event.key !== "/" || event.ctrlKey || event.metaKey || event.isComposing) return;
      if (event.target instanceof Element && event.target.closest("input, select, dialog")) return;
      event.preventDefault();
      field.current?.focus();
    }
    addEventListener("keydown", jump);
    return () => removeEventListener("keydown", jump);
  }, []);

  return (
    <div className="shelf-search" role="search">
      <Search />
      <input
        ref={field}
        type="search"
        aria-label={t.library.search}
        aria-keyshortcuts="/"
        placeholder={narrow ? t.tools.search.title : t.library.search}
        autoComplete="off"
        spellCheck={false}
        value={props.value}
        onChange={({ target }) => props.onChange(target.value)}
      />
    </div>
  );
}
