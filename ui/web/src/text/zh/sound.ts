import en from "../en/sound";

export default { ...en } satisfies typeof en;
