import { type ComponentProps, Suspense, lazy } from "react";

const Panel = lazy(() => import("./Panel"));

/** A `web` panel. What runs it is fetched only for a world that has one. */
export function WebPanel(props: ComponentProps<typeof Panel>) {
  return (
    <Suspense fallback={<div style={{ height: props.panel.height }} />}>
      <Panel {...props} />
    </Suspense>
  );
}
