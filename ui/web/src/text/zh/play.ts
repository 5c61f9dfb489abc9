import en from "../en/play";

export default { ...en } satisfies typeof en;
