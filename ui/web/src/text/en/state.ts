export default {
  title: "State",
  show: "Show the state",
  yes: "yes",
  no: "no",
  nothing: "nothing",
  changes: "Changes",
};
