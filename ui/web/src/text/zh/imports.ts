import en from "../en/imports";

export default { ...en } satisfies typeof en;
