import { DropSign, useDrops } from "./Importing";
import { Report } from "./Report";

/** Takes dropped files on the first screen, before there is a library to show them in. */
export function FirstDrops() {
  const over = useDrops(undefined);
  return (
    <>
      <Report />
      {over && <DropSign />}
    </>
  );
}
