import en from "../en/common";

export default { ...en } satisfies typeof en;
