import { type ReactNode, Suspense, lazy, useEffect } from "react";
import { Loading } from "../parts/Screens";
import { useRoute } from "../route";
import { useStore } from "../store";
import { lapsed } from "./lapse";
import { account, followOtherTabs } from "./who";

const OneTimeLink = lazy(() => import("./OneTimeLink"));
const SignIn = lazy(() => import("./SignIn"));
const SignInAgain = lazy(() => import("./SignInAgain"));

/** Shows the app without waiting to hear who is there, so that having no login costs no time. */
export function Entrance({ children }: { children: ReactNode }) {
  const route = useRoute();
  const known = useStore(account);
  const hasLapsed = useStore(lapsed);
  const user = known?.user;
  const isAsked = route.screen !== "join" && (hasLapsed || user === null);
  useEffect(followOtherTabs, []);

  if (route.screen === "link" || (isAsked && !user)) {
    return (
      <Suspense fallback={<Loading />}>
        {route.screen === "link" ? (
          <OneTimeLink key={route.token} token={route.token} />
        ) : (
          <SignIn />
        )}
      </Suspense>
    );
  }
  return (
    <>
      {children}
      <Suspense>{isAsked && user && <SignInAgain user={user} />}</Suspense>
    </>
  );
}
