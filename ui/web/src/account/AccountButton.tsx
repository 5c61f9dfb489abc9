import { CircleUserRound } from "lucide-react";
import { Suspense, lazy, useState } from "react";
import { IconButton } from "../parts/IconButton";
import { useStore } from "../store";
import { t } from "../text";
import { account } from "./who";

const AccountDialog = lazy(() => import("./AccountDialog"));

export function AccountButton() {
  const known = useStore(account);
  const [open, setOpen] = useState(false);
  if (!known?.has_login || !known.user) return null;
  return (
    <>
      <IconButton
        icon={CircleUserRound}
        label={t.accountOf(known.user.name)}
        onClick={() => setOpen(true)}
      />
      <Suspense>
        {open && <AccountDialog user={known.user} onClose={() => setOpen(false)} />}
      </Suspense>
    </>
  );
}
