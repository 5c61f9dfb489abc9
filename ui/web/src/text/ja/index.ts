import aids from "./aids";
import common from "./common";
import frame from "./frame";
import guided from "./guided";
import imports from "./imports";
import inspector from "./inspector";
import journal from "./journal";
import library from "./library";
import media from "./media";
import model from "./model";
import play from "./play";
import publishing from "./publishing";
import room from "./room";
import settings from "./settings";
import sound from "./sound";
import state from "./state";
import tools from "./tools";

export default {
  ...common,
  aids,
  frame,
  guided,
  imports,
  inspector,
  journal,
  library,
  media,
  model,
  play,
  publishing,
  room,
  settings,
  sound,
  state,
  tools,
};
