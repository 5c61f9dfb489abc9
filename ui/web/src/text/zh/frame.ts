import en from "../en/frame";

export default { ...en } satisfies typeof en;
