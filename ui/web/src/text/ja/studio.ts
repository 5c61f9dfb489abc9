export { default } from "../en/studio";
