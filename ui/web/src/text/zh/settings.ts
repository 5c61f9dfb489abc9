import en from "../en/settings";

export default { ...en } satisfies typeof en;
