import en from "../en/model";

export default { ...en } satisfies typeof en;
