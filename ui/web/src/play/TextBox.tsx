import type { ComponentProps } from "react";

interface Props extends ComponentProps<"textarea"> {
  value: string;
  onEscape?: () => void;
}

// Safari ends a composition before it reports the key that ended it, and marks that key 229.
export function composing({ isComposing, keyCode }: KeyboardEvent) {
  return isComposing || keyCode === 229;
}

/** A text area as tall as its text. Keys that belong to an input method are not reported. */
export function TextBox({ onKeyDown, onEscape, ...rest }: Props) {
  return (
    <div className="text-box" data-text={rest.value || rest.placeholder}>
      <textarea
        rows={1}
        dir="auto"
        {...rest}
        onKeyDown={(event) => {
          if (composing(event.nativeEvent)) return;
          if (event.key === "Escape") onEscape?.();
          onKeyDown?.(event);
        }}
      />
    </div>
  );
}
