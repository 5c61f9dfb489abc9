import type { ComponentProps, KeyboardEvent } from "react";

interface Props extends ComponentProps<"textarea"> {
  value: string;
}

// Safari ends a composition before it reports the key that ended it, and marks that key 229.
function composing({ nativeEvent }: KeyboardEvent) {
  return nativeEvent.isComposing || nativeEvent.keyCode === 229;
}

/** A text area as tall as its text. Keys that belong to an input method are not reported. */
export function TextBox({ onKeyDown, ...rest }: Props) {
  return (
    <div className="text-box" data-text={rest.value}>
      <textarea
        rows={1}
        dir="auto"
        {...rest}
        onKeyDown={(event) => composing(event) || onKeyDown?.(event)}
      />
    </div>
  );
}
