import { Suspense, lazy } from "react";
import { account, askWho, hasLibrary, useIsGuest, useIsOwner } from "./account/who";
import { FirstDrops } from "./library/FirstDrops";
import { Library } from "./library/Library";
import { modelStatus, refreshModel } from "./model/status";
import { Loading, Stuck } from "./parts/Screens";
import { Play } from "./play/Play";
import { type Route, useRoute } from "./route";
import { useStore } from "./store";
import { t } from "./text";
import { useLoaded } from "./useLoaded";

const Welcome = lazy(() => import("./model/Welcome"));
const Join = lazy(() => import("./room/Join"));
const GuestHome = lazy(() => import("./room/GuestHome"));
const Studio = lazy(() => import("./studio/Studio"));

async function arrive() {
  await askWho();
  if (hasLibrary(account.get())) await refreshModel();
}

export function App() {
  const route = useRoute();
  // Someone who is invited may not be signed in, and so can ask the server nothing else.
  if (!("token" in route)) return <Screen route={route} />;
  return (
    <Suspense fallback={<Loading />}>
      <Join key={route.token} token={route.token} />
    </Suspense>
  );
}

function Screen({ route }: { route: Exclude<Route, { token: string }> }) {
  const model = useStore(modelStatus);
  const { failure, reload } = useLoaded(arrive);
  const known = useStore(account);
  const isOwner = useIsOwner();
  const isGuest = useIsGuest();

  // A story can be read with no model, and it reconnects by itself.
  if (route.screen === "story") return <Play key={route.id} id={route.id} />;
  if (isGuest) {
    return (
      <Suspense fallback={<Loading />}>
        <GuestHome />
      </Suspense>
    );
  }
  if (route.screen !== "library") {
    return (
      <Suspense fallback={<Loading />}>
        <Studio {...route} />
      </Suspense>
    );
  }
  if (known && isOwner && model?.state === "unchosen") {
    return (
      <Suspense fallback={<Loading />}>
        <Welcome />
        <FirstDrops />
      </Suspense>
    );
  }
  if (known && model) return <Library opened={route.id} />;
  if (!failure) return <Loading />;
  return (
    <main>
      <Stuck failure={failure}>
        <button onClick={reload}>{t.tryAgain}</button>
      </Stuck>
    </main>
  );
}
