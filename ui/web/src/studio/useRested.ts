import { useEffect, useState } from "react";

const REST_MS = 600;

/** The value as it was when it last stopped changing, for work too heavy for every keystroke. */
export function useRested<T>(value: T): T {
  const [rested, setRested] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setRested(value), REST_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return rested;
}
