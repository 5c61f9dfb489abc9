import en from "../en/tools";

export default { ...en } satisfies typeof en;
