import en from "../en/media";

export default { ...en } satisfies typeof en;
