import en from "../en/library";

export default { ...en } satisfies typeof en;
