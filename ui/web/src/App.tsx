import { Suspense, lazy } from "react";
import { FirstDrops } from "./library/FirstDrops";
import { Library } from "./library/Library";
import { modelStatus, refreshModel } from "./model/status";
import { Loading, Stuck } from "./parts/Screens";
import { Play } from "./play/Play";
import { useRoute } from "./route";
import { useStore } from "./store";
import { t } from "./text";
import { useLoaded } from "./useLoaded";

const Welcome = lazy(() => import("./model/Welcome"));
const Studio = lazy(() => import("./studio/Studio"));

export function App() {
  const route = useRoute();
  const model = useStore(modelStatus);
  const { failure, reload } = useLoaded(refreshModel);

  // A story can be read with no model, and it reconnects by itself.
  if (route.screen === "story") return <Play key={route.id} id={route.id} />;
  if (route.screen !== "library") {
    return (
      <Suspense fallback={<Loading />}>
        <Studio {...route} />
      </Suspense>
    );
  }
  if (model?.state === "unchosen") {
    return (
      <Suspense fallback={<Loading />}>
        <Welcome />
        <FirstDrops />
      </Suspense>
    );
  }
  if (model) return <Library opened={route.id} />;
  if (!failure) return <Loading />;
  return (
    <main>
      <Stuck failure={failure}>
        <button onClick={reload}>{t.tryAgain}</button>
      </Stuck>
    </main>
  );
}
