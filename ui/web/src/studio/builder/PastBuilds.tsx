import type { BuildView } from "../../protocol";
import { href } from "../../route";
import { PastWork } from "../PastWork";
import { buildApi } from "./api";
import { b, standing } from "./words";

function describe(build: BuildView) {
  const name = build.title || build.premise.slice(0, 80);
  return {
    name,
    href: href.build(build.id),
    hint: `${b.standing[standing(build)]} · ${build.premise}`,
    deleting: b.delete(name),
    warning: build.stage === "done" ? b.deleteDone : b.deleteUnfinished,
  };
}

export default function PastBuilds() {
  return <PastWork title={b.past} list={buildApi.all} erase={buildApi.erase} describe={describe} />;
}
