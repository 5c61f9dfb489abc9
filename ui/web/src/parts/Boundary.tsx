import { Component, type ReactNode } from "react";
import { failureOf } from "../api";
import type { Failure } from "../protocol";
import { t } from "../text";
import { Stuck } from "./Screens";

/** Why a script last failed to come. After an upgrade, an open tab asks for ones that are gone. */
let unfetched: unknown;
addEventListener("vite:preloadError", ({ payload }) => (unfetched = payload));

/** A fault in rendering would otherwise leave a blank page. */
export class Boundary extends Component<{ children: ReactNode }, { failure?: Failure }> {
  override state: { failure?: Failure } = {};

  static getDerivedStateFromError(error: unknown) {
    return {
      failure: error === unfetched ? { code: "unfetched", ...t.unfetched } : failureOf(error),
    };
  }

  override render() {
    if (!this.state.failure) return this.props.children;
    return (
      <Stuck failure={this.state.failure}>
        <button onClick={() => location.reload()}>{t.reload}</button>
      </Stuck>
    );
  }
}
