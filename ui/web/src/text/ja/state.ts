import en from "../en/state";

export default { ...en } satisfies typeof en;
