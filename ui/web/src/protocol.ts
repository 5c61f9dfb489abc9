// Made from ui/server/protocol/ by scripts/protocol_types.py. Do not edit.

export interface Ability {
  name: string;
  cost: string;
}

/** The command is in hand. A player's input is on disk by now. */
export interface Accepted {
  type: "accepted";
  id: string;
}

/** With no login, `user` is the owner. With one, it is null for a stranger. */
export interface Account {
  has_login: boolean;
  user: UserView | null;
}

export interface ActCommand {
  id: string;
  type: "act";
  action: string;
  choice?: JsonValue;
}

export interface ActionView {
  id: string;
  label: string;
  choices: JsonValue[] | null;
  choice_names: string[];
}

export interface AddFact {
  do: "add_fact";
  subject?: string;
  kind?: string;
  relation: string;
  value: string;
}

/** A note for every prompt. One that names a step goes when that step does. */
export interface AddPin {
  do: "pin";
  text: string;
  step?: string | null;
}

export interface AidCard {
  id: "referee" | "summaries" | "recall" | "meaning" | "ledger" | "continuity" | "auditor" | "suggestions" | "illustrations";
  settings: ("on" | "off" | "flag" | "strict")[];
  chosen: "on" | "off" | "flag" | "strict" | null;
  automatic: "on" | "off" | "flag" | "strict";
  why: "no-model" | "paid" | "embedded" | "own-server" | "writes-directives" | "no-call" | "downloads-anyway" | "download" | "optional";
  now: "on" | "off" | "flag" | "strict";
  needs: "referee" | "summaries" | "recall" | "meaning" | "ledger" | "continuity" | "auditor" | "suggestions" | "illustrations" | null;
  role: "narrator" | "referee" | "summarizer" | "observer" | "auditor" | "suggester" | "illustrator" | "assistant" | "builder" | "plotter" | "writer" | "reviewer" | null;
  connection: string | null;
  paid: boolean;
}

/** Null is automatic. */
export interface AidChange {
  setting: "on" | "off" | "flag" | "strict" | null;
}

/** `tokens` is null if it is unlimited. `used` may be a little above it. */
export interface Allowance {
  tokens: number | null;
  used: number;
  renews_at: number;
}

/** `members` goes by each user's id. A `default` of null is unlimited. */
export interface Allowances {
  default: number | null;
  members: Record<string, Allowance>;
}

/** Change the journal. It need not wait for a reply, and never moves the story. */
export interface AnnotateCommand {
  id: string;
  type: "annotate";
  change: Reword | Strike | Describe | Merge | StrikeEntity | AddFact | MoveThread | AddPin | Rewrite | Withdraw;
}

/** It has no set length, and closes when its conditions are met. */
export interface Arc {
  number: number;
  title: string;
  goal: string;
  resistance: string;
  cost: string;
  conditions: Condition[];
  first_chapter: number;
  finale: boolean;
}

/** A word about the call in progress: the model is thinking, or the call is being retried. */
export interface Aside {
  type: "thinking" | "remark";
  number: number;
  text: string;
}

/** With `about`, the request is a question on what happened in that step. */
export interface AskAssistant {
  request: string;
  about?: TracedStep | null;
}

export interface Assignment {
  connection: string | null;
}

export interface AssistantAnswer {
  text: string;
  making: "whole" | "steps" | "code";
  model: string;
  notes: string[];
  playtests: ProposedPlaytest[];
}

export interface AtRevision {
  revision: number;
}

export interface BackgroundView {
  source: string;
  blur: number;
  dim: number;
  opacity: number;
  position: string;
}

export interface Beat {
  actor: string;
  action: string;
  reaction: string;
  uses: string[];
  relies_on: Statement[];
  follows: number[];
  makes: number[];
}

/** What only a creator is shown. */
export interface Behind {
  entities: EntityView[];
  truth: TruthView[];
  beliefs: BeliefView[];
  dropped: Dropped[];
}

export interface BeliefView {
  source: Citation | null;
  correction: string | null;
  id: string;
  subject: string;
  relation: string;
  value: string;
  heard: boolean;
  told_by: string;
  until: Citation | null;
  replaced: string[];
  own: boolean;
  holder: string;
  lie: boolean;
}

export interface BookCard {
  id: string;
  title: string;
  premise: string;
  chapters: number;
  complete: boolean;
}

export interface BookContents {
  chapters: ChapterCard[];
  elsewhere: ChapterCard[];
  threads: BookThread[];
}

/** The next chapter, or the draft that became a published one. */
export interface BookDraft {
  number: number;
  parent: string;
  stage: "arc" | "contract" | "room" | "writing" | "review" | "revision" | "ready" | "blocked";
  course: Course;
  contract: Contract | null;
  faults: Finding[];
  room: BookRoom | null;
  versions: BookVersion[];
  kept: number;
  blocks: Finding[];
  overruled: Overruling[];
}

export interface BookOffer {
  steering: Steering;
  genres: string[];
  prompt_packs: string[];
}

export interface BookProgress {
  running: boolean;
  stamp: string;
  done: number;
  total: number;
  spent: Spending;
  spent_on_draft: Spending;
  loading: ModelProgress | null;
  failure: Failure | null;
}

export interface BookProposal {
  plan: Plan;
  opinions: Opinion[];
  gate: Finding[];
}

/** By default, from the stage at which the draft is blocked. */
export interface BookRetry {
  stage?: "arc" | "contract" | "room" | "writing" | "review" | "revision" | null;
}

export interface BookReview {
  scores: Record<string, number>;
  retelling: Record<string, string>;
  proofs: Proof[];
  findings: Finding[];
  dropped: string[];
}

export interface BookRoom {
  full_panel: boolean;
  proposals: BookProposal[];
  chosen: number;
  findings: Finding[];
}

export interface BookRun {
  until?: "engine" | "arc" | "contract" | "plan" | "ready" | "published";
  chapters?: number;
}

/** The draft in hand, or else the last chapter, measured against the author's sample. */
export interface BookStyle {
  written: Fingerprint | null;
  departures: Finding[];
}

export interface BookText {
  text: string;
}

export interface BookThread {
  title: string;
  kind: "thread" | "question";
  payoff: string;
  timing: "immediate" | "near" | "arc" | "slow" | "endgame";
  planted_in: number;
  advanced_in: number;
  paid_off_in: number | null;
  status: "planted" | "advancing" | "stale" | "overdue" | "paid_off";
}

export interface BookVersion {
  by: string;
  text: string;
  length: number;
  review: BookReview | null;
}

export interface BookView {
  id: string;
  stamp: string;
  steering: Steering;
  cap: Cap;
  engine: StoryEngine | null;
  engine_faults: string[];
  confirmed: boolean;
  last: string;
  complete: boolean;
  draft: BookDraft;
}

export interface BuildBatch {
  subject: string;
  tasks: number;
  done: number;
}

export interface BuildEstimate {
  tasks: number;
  calls: number;
  tokens: number;
  cost: number | null;
}

export interface BuildReport {
  title: string;
  premise: string;
  wanted: number;
  tasks: number;
  accepted: number;
  skipped: number;
  kept: number | null;
  rounds: BuildRound[];
  conflicts: Record<string, number>;
  rejections: Record<string, number>;
  examples: Record<string, Objection[]>;
  context_tokens: number;
  everything_tokens: number;
  calls: number;
  prompt_tokens: number;
  reply_tokens: number;
  cost: number | null;
  notes: string[];
}

export interface BuildRound {
  round: number;
  tried: number;
  passed: number;
  mean_score: number | null;
}

export interface BuildView {
  id: string;
  premise: string;
  concepts: number;
  title: string;
  stage: "planning" | "proposing" | "making" | "done";
  tasks: number;
  tasks_done: number;
  calls: number;
  tokens: number;
  cost: number | null;
  cap: Cap;
  failure: Failure | null;
  running: boolean;
  loading: ModelProgress | null;
}

export interface BuilderOffer {
  model: string;
  small: boolean;
  paid: boolean;
  skills: SkillCard[];
  problems: string[];
  fewest: number;
  usual: number;
  most: number;
  longest_premise: number;
}

export interface Call {
  role: "narrator" | "referee" | "summarizer" | "observer" | "auditor" | "suggester" | "illustrator";
  often: "every-turn" | "now-and-then" | "when-asked";
  paid: boolean;
}

/** It follows the line a moment later, so its parts name the steps that they are about. */
export interface CanonStatus {
  flags: FlagView[];
  suggests: boolean;
  illustrates: boolean;
  suggested: Suggested | null;
  illustrations: IllustrationView[];
  drawing: Drawing[];
  working: "narrator" | "referee" | "summarizer" | "observer" | "auditor" | "suggester" | "illustrator" | "assistant" | "builder" | "plotter" | "writer" | "reviewer" | null;
  troubles: Trouble[];
  edition: number;
}

/** No call begins once either limit is reached. `cost` needs `prices`. */
export interface Cap {
  tokens: number | null;
  cost: number | null;
  prices: Prices | null;
}

export interface CauseView {
  kind: "start" | "narrator" | "referee" | "rule" | "action" | "player" | "formula" | "kept";
  name: string;
}

/** A fact that the chapter must make true or end, or that someone must learn in it. */
export interface Change {
  subject: string;
  relation: string;
  value: string;
  ends: boolean;
  learned_by: string[];
  secret: string;
  private: boolean;
}

/** The net change of one value in one step: "health 45 → 65". */
export interface ChangeView {
  variable: string;
  path: string[];
  label: string;
  listed: boolean;
  old: JsonValue;
  new: JsonValue;
  names: Record<string, string>;
  causes: CauseView[];
}

export interface ChannelView {
  name: string;
  text: string;
}

export interface ChapterCard {
  id: string;
  parent: string;
  number: number;
  title: string;
  length: number;
  overruled: boolean;
  spent: Spending;
  published_at: number;
}

export interface ChapterNumber {
  number: number;
}

/** How someone decides. Everyone else may read this, so it holds no secret. */
export interface Character {
  name: string;
  wants: string;
  method: string;
  fears: string;
  boundary: string;
}

/** An invited player's own. What they have said keeps the old name. */
export interface CharacterCommand {
  id: string;
  type: "character";
  name: string;
  description: string;
}

export interface Checkpoint {
  id: string;
  name: string;
  step: string;
  turn: number;
  made_at: number;
}

/** Name the story as it stands. The command's id becomes the checkpoint's. */
export interface CheckpointCommand {
  id: string;
  type: "checkpoint";
  name?: string;
}

export interface Chunk {
  id: string;
  text: string;
  headings: string[];
  line: number | null;
  page: number | null;
}

export interface Citation {
  step: string;
  depth: number;
  turn: number;
  quote: string;
}

export type Command = SayCommand | ActCommand | SetCommand | TellCommand | ReviseCommand | GreetCommand | CheckpointCommand | RestoreCommand | SwipeCommand | EditCommand | RewindCommand | RegenerateCommand | GoCommand | NoteCommand | PersonaCommand | AnnotateCommand | RepairCommand | IllustrateCommand | RoomCommand | CharacterCommand | PlaceCommand | MemberCommand | TypingCommand | OwnCommand | PlainCommand;

/** Both ends of every link are the names of nodes. */
export interface ConceptGraph {
  nodes: GraphNode[];
  links: GraphLink[];
}

export interface Condition {
  text: string;
  met_in: number | null;
  quote: string;
}

/** It decides the lines that both changed. The others are merged. */
export interface ConflictChoice {
  file: string;
  digest: string;
  keep: "mine" | "theirs";
}

/** With neither `preset` nor `base_url`, the model is embedded: it runs on this computer. */
export interface Connection {
  temperature: number | null;
  top_p: number | null;
  top_k: number | null;
  min_p: number | null;
  frequency_penalty: number | null;
  presence_penalty: number | null;
  model: string;
  preset: string | null;
  base_url: string | null;
  images: boolean;
  context: number | null;
  first_token_timeout: number | null;
  stall_timeout: number | null;
}

export interface ConnectionCard {
  name: string;
  connection: Connection;
  address: string | null;
  key: "stored" | "environment" | "missing" | "none";
}

export interface Contract {
  title: string;
  viewpoint: string;
  cast: string[];
  place: string;
  goal: string;
  obstacle: string;
  choice: string;
  changes: Change[];
  payoff: string;
  next_pressure: string;
  loss: string;
  conflict: "clash" | "bargain" | "search" | "escape" | "deceit" | "dilemma" | "ordeal";
  hook: "crisis" | "mystery" | "desire" | "emotion" | "choice";
  introduces: string[];
  threads: ThreadStep[];
  meets: number[];
  reveal: boolean;
  retells: number;
}

export interface Correctable {
  target: string;
  path: string[];
  type: "number" | "text" | "flag" | "list" | "object";
  value: JsonValue;
  min: number | null;
  max: number | null;
  options: string[];
}

export interface CorrectionView {
  id: string;
  was: string;
  text: string;
  struck: boolean;
}

export interface Course {
  arc: Arc | null;
  directions: Direction[];
}

export interface CreatorDetail {
  raw: string;
  fired: string[];
  refused: Refusal[];
}

/** An order to the sound. `stop` on the track `all` stops every one. */
export interface Cue {
  track: string;
  action: "play" | "stop" | "volume" | "crossfade";
  volume: number | null;
  fade: number | null;
  chain: string | null;
  source: string;
}

export interface Deleted {
  id: string;
  kind: "world" | "story";
  name: string;
  excerpt: string;
  expires_at: number;
}

/** Correct an entity, which goes by its present name. */
export interface Describe {
  do: "describe";
  entity: string;
  name: string;
  aliases: string[];
  about: string;
  kind: string;
}

/** One way that the book might end. None is a commitment. */
export interface Direction {
  text: string;
  status: "possible" | "supported" | "endangered" | "ruled_out";
  because: string;
}

export interface DirectiveTrace {
  source: string;
  applied: boolean;
  why: string;
}

/** The command has run its course, and every event that came of it has been sent. */
export interface Done {
  type: "done";
  id: string;
}

/** What a link leads to. */
export interface Door {
  title: string;
  host: string;
  place: "player" | "spectator";
  you: string | null;
  story: string | null;
}

/** The reply being written. It is provisional: the committed step wins. */
export interface Draft {
  text: string;
  replaces: string | null;
  notices: NoticeView[];
  stage: "writing" | "refereeing" | "checking" | "repairing";
}

export interface DraftCard {
  world: string;
  changed_at: number;
  unsaved: boolean;
}

/** A change by the assistant becomes a version at once, with `note`. */
export interface DraftChange {
  revision: number;
  edits: (PutEdit | RemoveEdit | RenameEdit | InsertEdit | MoveEdit | WriteEdit)[];
  who?: "you" | "assistant";
  note?: string;
}

export type DraftEdit = PutEdit | RemoveEdit | RenameEdit | InsertEdit | MoveEdit | WriteEdit;

export interface DraftProblem {
  code: string;
  severity: "error" | "warning";
  message: string;
  hint: string;
  file: string;
  line: number;
  at: (string | number)[];
}

export interface DraftView {
  world: string;
  revision: number;
  files: Record<string, string>;
  unsaved: string[];
  lone: boolean;
  examined: Examined;
}

/** A picture that was asked for, and is under way unless it has failed. */
export interface Drawing {
  subject: Subject;
  failure: Failure | null;
}

/** Why parts of what the observer proposed for a message were left out. */
export interface Dropped {
  source: Citation;
  reasons: string[];
}

/** Correct the latest reply. Its directives stand unless the new text brings its own. */
export interface EditCommand {
  id: string;
  type: "edit";
  text: string;
}

export interface EngineChange {
  engine: StoryEngine;
  confirmed: boolean;
}

export interface EntityKind {
  name: string;
  about: string;
}

export interface EntityView {
  source: Citation | null;
  correction: string | null;
  name: string;
  kind: string;
  aliases: string[];
  about: string;
  is_player: boolean;
  met_as: string | null;
}

export interface EntryTrace {
  id: string;
  name: string;
  sent: boolean;
  reason: "always" | "keywords" | "condition" | "sticky" | "resting" | "no-keyword" | "disabled" | "delay" | "move" | "book" | "not-met" | "group" | "chance" | "recursion" | "budget";
  why: string;
}

export interface EntryView {
  id: string;
  name: string;
  text: string;
}

export interface EstimateAsked {
  concepts: number;
  prices?: Prices | null;
  small?: boolean;
}

export interface EventView {
  source: Citation | null;
  correction: string | null;
  id: string;
  summary: string;
  actors: string[];
  place: string;
}

/** What a draft's files come to. */
export interface Examined {
  playable: boolean;
  problems: DraftProblem[];
  report: string;
  data: Record<string, JsonValue> | null;
  outline: PartLine[];
  tokens: TokenCosts;
  names: Record<string, string[]>;
}

/** While it is `open`, its edits wait to be accepted or refused. */
export interface Exchange {
  id: string;
  request: string;
  standing: "working" | "stopped" | "failed" | "answered" | "open" | "accepted" | "refused";
  answer: AssistantAnswer | null;
  failure: Failure | null;
  stage: string;
}

/** One thing that the notes say. */
export interface Extract {
  sort: "entity" | "claim" | "rule" | "event" | "knowledge";
  subject: string;
  text: string;
  kind: string;
  aliases: string[];
  relation: string;
  people: string[];
  place: string;
  stance: "knows" | "secret" | "believes";
}

export interface FactView {
  source: Citation | null;
  correction: string | null;
  id: string;
  subject: string;
  relation: string;
  value: string;
  heard: boolean;
  told_by: string;
  until: Citation | null;
  replaced: string[];
  own: boolean;
}

export interface FailedPassage {
  source: string;
  chunk: Chunk;
  reason: string;
}

export interface Failure {
  code: string;
  message: string;
  hint: string;
}

export interface Figure {
  kind: "image" | "video";
  source: string;
  alt: string;
  caption: string;
  size: "sm" | "md" | "lg" | "full";
  placement: "left" | "center" | "right";
}

/** A text is null where there is no such file. */
export interface FileChange {
  file: string;
  before: string | null;
  after: string | null;
}

/** The same lines were changed here and outside. A text is null where the file was deleted. */
export interface FileConflict {
  file: string;
  mine: string | null;
  theirs: string | null;
  digest: string;
}

export interface FindClash {
  check: "values" | "cycle" | "dates" | "kind";
  message: string;
  others: RivalFind[];
}

export interface FindSource {
  source: string;
  chunk: Chunk;
  quote: string;
}

export interface FindView {
  id: string;
  extract: Extract;
  verdict: "pending" | "confirmed" | "rejected";
  corrected: boolean;
  sightings: string[];
  sources: FindSource[];
  clashes: FindClash[];
}

export interface Finding {
  check: string;
  message: string;
  quote: string;
  repair: string;
  severity: "error" | "warning";
  against: Source | null;
  claim: string;
}

/** The first of those asked for. The counts and the lists of sightings are of them all. */
export interface FindsView {
  finds: FindView[];
  total: number;
  sorts: Record<string, number>;
  clashing: number;
  sightings: string[];
  clear: number;
  clear_sightings: string[];
}

export interface Fingerprint {
  language: "en" | "zh" | "ja" | "";
  unit: "words" | "characters";
  length: number;
  sentences: Lengths;
  paragraphs: Lengths;
  vocabulary: number;
  dialogue: number;
  openings: Opening[];
  habits: Record<string, number>;
}

/** A message of the narrator's seems to contradict the story. */
export interface FlagView {
  id: string;
  step: string;
  check: string;
  message: string;
  quote: string;
  against: string | null;
  against_depth: number;
}

/** One match for each message of the line that has every word, the latest first. */
export interface Found {
  matches: Match[];
  count: number;
}

/** Move to a step of any branch. The branch that is left stays in the tree. */
export interface GoCommand {
  id: string;
  type: "go";
  step: string;
}

export interface GraphLink {
  source: string;
  relation: string;
  target: string;
}

export interface GraphNode {
  name: string;
  kind: string;
  definition: string;
  aliases: string[];
  since: number | null;
  until: number | null;
  subject: string;
  agent: string;
  score: number | null;
  scores: Scores | null;
  objections: Objection[][];
  kept: boolean;
}

/** Start again from a greeting. What was set and done before the first turn comes along. */
export interface GreetCommand {
  id: string;
  type: "greet";
  index: number;
  fresh?: boolean;
}

export interface GreetingCard {
  name: string;
  text: string;
}

export interface History {
  value: JsonValue;
  moments: Moment[];
  complete: boolean;
  correctable: Correctable[];
}

/** Have a picture drawn, in place of any that there is. It need not wait for a reply.
 * `stop_drawing` gives up one that is under way or has failed. `remove_picture` erases one. */
export interface IllustrateCommand {
  id: string;
  type: "illustrate" | "stop_drawing" | "remove_picture";
  subject: Subject;
}

export interface IllustrationView {
  id: string;
  subject: Subject;
  alt: string;
  width: number;
  height: number;
}

export interface ImportNote {
  kind: "repaired" | "will-not-run" | "warning";
  text: string;
}

/** With `into`, a lorebook or bundle is added to that world, and a chat is played in it. */
export interface Imported {
  kind: "world" | "lorebook" | "chat" | "story";
  world: WorldCard;
  story: StoryCard | null;
  notes: ImportNote[];
}

/** Adds to the list that `at` names, before `index` or else at its end. */
export interface InsertEdit {
  file?: string;
  op: "insert";
  at: (string | number)[];
  value: JsonValue;
  index?: number | null;
}

export interface InterfaceView {
  entry: string;
  files: Record<string, string>;
}

export interface ItemView {
  id: string;
  name: string;
  emoji: string;
  picture: string;
  description: string;
  count: number;
}

/** Its lists are in story order. */
export interface Journal {
  observes: boolean;
  summarises: boolean;
  entities: EntityView[];
  facts: FactView[];
  events: EventView[];
  threads: ThreadView[];
  summaries: SummaryView[];
  pins: PinView[];
  corrections: CorrectionView[];
  behind: Behind | null;
}

export type JsonValue = string | number | boolean | null | JsonValue[] | { [key: string]: JsonValue };

export interface KeptVersion {
  index: number;
}

export interface Knock {
  token: string;
}

export interface LastChapter {
  chapter: string;
}

export interface Lengths {
  mean: number;
  spread: number;
  short: number;
  long: number;
}

export interface LinkToken {
  token: string;
}

export interface Listing {
  panel: number | null;
  items: ItemView[];
  people: PersonView[];
  places: PlaceView[];
}

export interface Loop {
  track: string;
  volume: number;
  fade_in: number;
  fade_out: number;
}

/** HTML from a world's rewrite. It has not been cleaned: that is for whoever shows it. */
export interface Markup {
  kind: "markup";
  html: string;
}

/** `text` is what matched, between a little of what comes before and after it. */
export interface Match {
  step: string;
  depth: number;
  turn: number;
  part: "said" | "text";
  before: string;
  text: string;
  after: string;
}

export interface MediaFile {
  name: string;
  kind: "picture" | "sound" | "video" | "font";
  size: number;
  uses: ((string | number)[])[];
}

/** Pass for a player, or take someone's seat away. */
export interface MemberCommand {
  id: string;
  type: "skip" | "remove";
  member: string;
}

export interface MemberView {
  id: string;
  place: "host" | "player" | "spectator";
  name: string;
  description: string;
  connected: boolean;
  typing: boolean;
}

export interface Merge {
  do: "merge";
  entity: string;
  into: string;
}

/** The lasting sound of one moment in a story. It follows from the state alone. */
export interface Mix {
  loops: Loop[];
  playlist: string[];
  gap: number;
}

/** `{"model": "embedded"}` runs on this computer. With no `key`, the address's own is used. */
export interface ModelChoice {
  model?: string;
  preset?: string | null;
  base_url?: string | null;
  key?: string | null;
  images?: boolean;
  context?: number | null;
  temperature?: number | null;
  top_p?: number | null;
  top_k?: number | null;
  min_p?: number | null;
  frequency_penalty?: number | null;
  presence_penalty?: number | null;
  first_token_timeout?: number | null;
  stall_timeout?: number | null;
}

export interface ModelProgress {
  label: string;
  done: number;
  total: number | null;
}

/** The narrator's. Poll this while it is `preparing`. */
export interface ModelStatus {
  state: "unchosen" | "preparing" | "ready" | "failed";
  name: string;
  progress: ModelProgress | null;
  remark: string;
  failure: Failure | null;
  stand_in: StandIn | null;
}

export interface ModelTrial {
  text: string;
  seconds: number;
  context: number | null;
  remarks: string[];
}

/** One change. The start of the story is one from null. */
export interface Moment {
  turn: number;
  path: string[];
  old: JsonValue;
  new: JsonValue;
  cause: CauseView;
}

/** Moves an item of a list, or a key of a mapping, so that it has the position `to`. */
export interface MoveEdit {
  file?: string;
  op: "move";
  at: (string | number)[];
  to: number;
}

export interface MoveThread {
  do: "move_thread";
  id: string;
  closed: boolean;
}

export interface NameAndPassword {
  name: string;
  password: string;
}

/** With no `name`, it is named after its model. An empty key forgets the stored one. */
export interface NamedChoice {
  name?: string;
  replaces?: string | null;
  choice: ModelChoice;
}

/** Keys of `Preferences`. Null gives one back to the world, and those left out stay. */
export interface NarrationChange {
  changes: Record<string, number | string | null>;
}

/** Null is unlimited. */
export interface NewAllowance {
  tokens: number | null;
}

/** `source` is the id of the notes, the world or the story. A retelling is of a story.  An
 * empty title, premise or language is taken from the source. */
export interface NewBook {
  steering: Steering;
  start?: "premise" | "notes" | "world" | "story" | "retelling";
  source?: string;
  player?: string;
}

export interface NewBuild {
  order: Order;
  cap?: Cap;
}

export interface NewNotes {
  title: string;
}

export interface NewSeat {
  token: string;
  name: string;
  description?: string;
}

export interface NewStory {
  world: string;
  name?: string;
  description?: string;
  greeting?: number;
}

export interface NewTrial {
  name?: string;
  greeting?: number;
}

export interface NewUser {
  name: string;
}

/** `text` is pasted YAML, which may have errors or a code fence, and has its own name. */
export interface NewWorld {
  start?: "template" | "blank" | "text";
  name?: string;
  text?: string;
}

/** A greeting, turn or action in the tree, with the beginnings of its texts. */
export interface Node {
  id: string;
  parent: string | null;
  kind: "greeting" | "turn" | "action";
  turn: number;
  said: string;
  text: string;
  on_line: boolean;
  ended: boolean;
  checkpoints: string[];
}

/** Set the author's note, which goes into every prompt on every branch. */
export interface NoteCommand {
  id: string;
  type: "note";
  text: string;
}

export interface NotesCard {
  id: string;
  title: string;
  changed_at: number;
}

export interface NotesChange {
  title?: string | null;
  kinds?: EntityKind[] | null;
}

export interface NotesCorrection {
  find: string;
  extract: Extract | null;
}

export interface NotesDecision {
  sightings: string[];
  verdict: "pending" | "confirmed" | "rejected";
}

export interface NotesJob {
  running: boolean;
  stage: string;
  done: number;
  total: number;
  failure: Failure | null;
}

export interface NotesSource {
  digest: string;
  name: string;
  chunks: number;
  unread: number;
  blank_pages: number[];
}

/** `read` reads what is unread, and `retry` what failed. The other fields are for `world`. */
export interface NotesTask {
  task: "kinds" | "read" | "retry" | "world";
  premise?: string;
  language?: string;
}

export interface NotesView {
  id: string;
  title: string;
  language: string;
  kinds: EntityKind[];
  sources: NotesSource[];
  removed: NotesSource[];
  failed: FailedPassage[];
  dropped: string[];
  pending: number;
  confirmed: number;
  rejected: number;
  worlds: number;
  world: string;
  remarks: string[];
}

export interface NoticeView {
  text: string;
  style: "info" | "success" | "warning" | "danger" | "story";
  early: boolean;
  title: string;
  image: string;
}

/** What a conflict check or an auditor had against a concept, as it was then named. */
export interface Objection {
  concept: string;
  check: string;
  message: string;
}

export interface Opening {
  words: string;
  share: number;
}

export interface Opinion {
  agent: string;
  character: string;
  plan: number;
  stance: "support" | "revise" | "reject" | "abstain";
  comment: string;
  findings: Finding[];
}

export interface Order {
  premise: string;
  concepts?: number;
}

/** The author went on in spite of these. */
export interface Overruling {
  reason: string;
  findings: Finding[];
  at: number;
}

/** Say nothing in this turn or round, or take back one's own waiting words. */
export interface OwnCommand {
  id: string;
  type: "pass" | "withdraw";
}

/** See `spec.panels.Panel`. The values are in the status. */
export interface PanelView {
  number: number;
  type: "bar" | "text" | "image" | "grid" | "relationships" | "map" | "web";
  name: string;
  variable: string;
  icon: string;
  color: string | null;
  size: "sm" | "md" | "lg" | "full";
  show_name: boolean;
  actions: string[];
  travel: string;
  tiers: Record<string, number>;
  max: string;
  show_value: boolean;
  format: string;
  source: string;
  shape: "landscape" | "square" | "portrait" | "wide";
  columns: number;
  slots: number;
  html: string;
  css: string;
  js: string;
  height: number;
}

/** Where a top-level key, one of its members or a track begins in `world.yaml`, from 1. */
export interface PartLine {
  at: (string | number)[];
  line: number;
}

export interface PasswordChange {
  old: string;
  new: string;
}

export interface PersonView {
  id: string;
  name: string;
  emoji: string;
  picture: string;
  description: string;
  value: number | null;
  min: number;
  max: number;
  path: string[];
  details: Record<string, JsonValue>;
}

export interface Persona {
  name: string;
  description: string;
}

export interface PersonaCard {
  id: string;
  name: string;
  description: string;
  is_default: boolean;
}

/** Change who the player is, from here on. A new snapshot follows. */
export interface PersonaCommand {
  id: string;
  type: "persona";
  name: string;
  description: string;
}

export interface PersonaDraft {
  name: string;
  description?: string;
  is_default?: boolean;
}

export interface PinView {
  id: string;
  text: string;
}

export interface PlaceCommand {
  id: string;
  type: "place";
  member: string;
  place: "player" | "spectator";
}

export interface PlaceView {
  id: string;
  name: string;
  emoji: string;
  picture: string;
  description: string;
  x: number;
  y: number;
  links: string[];
  here: boolean;
}

/** `retry` answers pending words, in a room whoever has yet to speak. `discard` drops them.
 * `play_on` lifts an ending. `update_world` moves to the version that `WorldFiles` offers.
 * `catch_up` has the aids take up what failed, or what they have just been turned on for. */
export interface PlainCommand {
  id: string;
  type: "continue" | "stop" | "retry" | "discard" | "play_on" | "update_world" | "catch_up";
}

export interface Plan {
  idea: string;
  beats: Beat[];
}

export interface PlaytestResult {
  file: string;
  name: string;
  passed: boolean;
  problems: DraftProblem[];
  steps: PlaytestStep[];
}

export interface PlaytestStep {
  number: number;
  line: number;
  move: string;
  value: JsonValue;
  text: string;
  fired: string[];
  notices: string[];
  refused: string[];
  misses: string[];
}

export interface Preferences {
  temperature: number | null;
  top_p: number | null;
  top_k: number | null;
  min_p: number | null;
  frequency_penalty: number | null;
  presence_penalty: number | null;
  length: "short" | "medium" | "long" | null;
  reply_length: number | null;
  language: string | null;
}

export interface PresetCard {
  id: string;
  label: string;
  base_url: string;
  needs_key: boolean;
  has_key: boolean;
}

/** A node's texts in full, in Markdown. */
export interface Preview {
  depth: number;
  said: string;
  text: string;
}

/** Of a million tokens, in any currency. */
export interface Prices {
  prompt: number;
  reply: number;
}

export interface ProblemView {
  file: string;
  line: number;
  message: string;
  hint: string;
}

/** The messages are the sections, with neighbours of one role joined by a blank line.  Tokens
 * are estimated. `usage` has the server's own counts. */
export interface PromptTrace {
  model: string;
  sections: SectionTrace[];
  tokens: number;
  room: number;
  reused_tokens: number;
  usage: Usage | null;
}

/** That something planned happens in the prose. With no quote, it does not. */
export interface Proof {
  of: "change" | "thread" | "condition" | "ability";
  index: number;
  claim: string;
  quote: string;
}

/** What accepting would do to the draft at this revision. */
export interface ProposedChanges {
  revision: number;
  changes: FileChange[];
  problems: DraftProblem[];
  overtaken: string[];
}

/** It was run on the world as it would be, and passed. */
export interface ProposedPlaytest {
  file: string;
  observed: string[];
  withdrawn: string[];
}

export interface Prose {
  kind: "prose";
  text: string;
}

export interface PublicationView {
  publisher: string;
  published_at: number;
  can_withdraw: boolean;
  is_behind: boolean;
}

/** Sets a value, and makes what leads to it. Only the lines that differ are rewritten. */
export interface PutEdit {
  file?: string;
  op: "put";
  at: (string | number)[];
  value: JsonValue;
}

export interface ReadingEstimate {
  model: string;
  small: boolean;
  calls: number;
  tokens: number;
}

/** Only the owner chooses a name. Empty keeps the one that they have. */
export interface Redemption {
  token: string;
  password: string;
  name?: string;
}

/** Something that was not done. `reason` completes "… was refused: " and has no full stop. */
export interface Refusal {
  source: string;
  code: string;
  reason: string;
}

/** The command was not carried out. This may follow an `Accepted`. */
export interface Refused {
  type: "refused";
  id: string | null;
  message: string;
}

/** Another variant of the latest reply, or of any turn in the tree, which starts a branch. */
export interface RegenerateCommand {
  id: string;
  type: "regenerate";
  step?: string | null;
  hint?: string;
}

/** Takes away a key or an item. A key that is not there is no error. */
export interface RemoveEdit {
  file?: string;
  op: "remove";
  at: (string | number)[];
}

/** Gives a key another name. What names the part, in the world and its playtests, follows. */
export interface RenameEdit {
  file?: string;
  op: "rename";
  at: (string | number)[];
  to: string;
}

/** Regenerate a flagged reply, telling the narrator what its flags found. */
export interface RepairCommand {
  id: string;
  type: "repair";
  step: string;
}

/** Go to a checkpoint, or forget it. */
export interface RestoreCommand {
  id: string;
  type: "restore" | "forget";
  checkpoint: string;
}

/** Without `cap`, the old one holds. */
export interface ResumeBuild {
  cap?: Cap | null;
}

/** Reword any message, or with no text delete it. Later turns and the state stay. */
export interface ReviseCommand {
  id: string;
  type: "revise";
  step: string;
  part: "said" | "text";
  text: string;
}

/** This step gives an earlier one new words. With none, that message is deleted. */
export interface Revision {
  step: string;
  part: "said" | "text";
  text: string;
  pieces: (Prose | Markup | Figure)[] | null;
}

/** Take back this step and all that followed it. */
export interface RewindCommand {
  id: string;
  type: "rewind";
  step: string;
}

/** Correct a fact's value, an event's summary or a thread's title. */
export interface Reword {
  do: "reword";
  id: string;
  text: string;
}

/** Edit a pinned note or a summary. */
export interface Rewrite {
  do: "rewrite";
  id: string;
  text: string;
}

export interface RivalFind {
  id: string;
  extract: Extract;
  source: FindSource;
}

export interface RoleCard {
  id: "narrator" | "referee" | "summarizer" | "observer" | "auditor" | "suggester" | "illustrator" | "assistant" | "builder" | "plotter" | "writer" | "reviewer";
  connection: string | null;
}

/** Set who may speak when, and when the narrator answers. */
export interface RoomCommand {
  id: string;
  type: "room";
  speech: "free" | "turns";
  answering: "at_once" | "all_spoken" | "timer" | "host";
  seconds: number;
}

/** A token makes the link `BASE/#/join=TOKEN`. A fragment reaches no proxy's log. */
export interface RoomLinks {
  base: string | null;
  player: string | null;
  spectator: string | null;
}

export interface RoomSettings {
  speech: "free" | "turns";
  answering: "at_once" | "all_spoken" | "timer" | "host";
  seconds: number;
}

/** It comes before the snapshot of a story that has a room, and again with each change. */
export interface RoomView {
  type: "room";
  you: string;
  settings: RoomSettings;
  members: MemberView[];
  turn: string | null;
  awaited: string[];
  seconds_left: number | null;
}

export interface RuleTrace {
  id: string;
  name: string;
  when: string[];
  ran: "then" | "else" | null;
  verdict: "fired" | "condition" | "chance" | "disabled" | "book" | "spent" | "cooldown" | "not-true" | "already-true" | "hops" | "not-woken";
  why: string;
  changes: string[];
}

/** With no files, all of them. */
export interface RunPlaytests {
  files?: string[];
}

export interface SaveDraft {
  revision: number;
  note?: string;
  with_errors?: boolean;
  choices?: ConflictChoice[];
}

/** `merged` saved it together with a change made outside. The last two wrote nothing. */
export interface SaveResult {
  outcome: "saved" | "merged" | "conflict" | "errors";
  conflicts: FileConflict[];
  draft: DraftView;
}

export interface SavedSettings {
  connections: ConnectionCard[];
  override: ConnectionCard | null;
  roles: RoleCard[];
  fallback: string | null;
  narration: Preferences;
  aids: AidCard[];
  calls: Call[];
  presets: PresetCard[];
}

export interface SayCommand {
  id: string;
  type: "say";
  text: string;
}

export interface Scores {
  creativity: number;
  consistency: number;
  completeness: number;
  relevance: number;
  expressiveness: number;
}

export interface SectionTrace {
  kind: "instructions" | "entries" | "persona" | "behavior-rules" | "directive-format" | "examples" | "pins" | "summary" | "history" | "message" | "authors-note" | "recalled" | "facts" | "secrets" | "game-state" | "narrator-notes" | "player-wishes";
  role: "system" | "user" | "assistant";
  text: string;
  entries: string[];
  tokens: number;
  reused: number;
}

export type ServerMessage = Snapshot | Update | Streamed | Aside | WorldFiles | RoomView | Unseated | Accepted | Done | Refused;

export interface SetAside {
  title: string;
  text: string;
  at: number;
}

export interface SetCommand {
  id: string;
  type: "set";
  values: Record<string, JsonValue>;
}

/** What may stand at one place. `path` is as in `WORLD_SPEC.md`: `entries.ID.text`. */
export interface Shape {
  kind: "text" | "flag" | "number" | "choice" | "chance" | "color" | "expression" | "value" | "trigger" | "then" | "list" | "map" | "part";
  path: string;
  meaning: string;
  required: boolean;
  default: JsonValue;
  options: string[];
  item: Shape | null;
  keys: Record<string, Shape>;
}

export interface SharedStory {
  id: string;
  title: string;
  host: string;
  place: "player" | "spectator";
  excerpt: string;
  played_at: number;
}

export interface SkillCard {
  name: string;
  description: string;
}

/** Of a long story, only the last steps. Earlier ones are fetched when they are wanted. */
export interface Snapshot {
  type: "snapshot";
  number: number;
  world: WorldView;
  steps: StepView[];
  status: Status;
}

/** Where a record comes from. In a story, `node` is a step and `at` its depth. */
export interface Source {
  node: string;
  at: number;
  quote: string;
}

export interface SourceAdded {
  name: string;
  is_new: boolean;
}

export interface SourceMove {
  removed: boolean;
}

export interface Spending {
  calls: number;
  prompt_tokens: number;
  reply_tokens: number;
}

/** One person's words or action. `speaker` is empty where the host played alone. */
export interface Spoken {
  author: string;
  speaker: string;
  text: string;
}

/** The fallback wrote the latest reply. */
export interface StandIn {
  name: string;
  instead_of: string;
  cause: Failure;
}

export interface Statement {
  subject: string;
  relation: string;
  value: string;
  quote: string;
  secret: string;
  key: string;
  order: number;
}

export interface Status {
  turn: number;
  variables: VariableView[];
  actions: ActionView[];
  mix: Mix;
  background: BackgroundView | null;
  checkpoints: Checkpoint[];
  ending: string | null;
  note: string;
  persona: Persona;
  variants: Variants;
  pending: string[];
  waiting: Spoken[];
  unanswered: boolean;
  draft: Draft | null;
  failure: Failure | null;
  canon: CanonStatus;
}

/** What the author can change at any time. It holds from the next call to a model. */
export interface Steering {
  title: string;
  author: string;
  premise: string;
  language: string;
  genre: string;
  length: number;
  chapters: number;
  finish: boolean;
  intent: string;
  focus: string;
  banned: string[];
  kinship: "original" | "spin_off" | "fan_fiction";
  revisions: number;
  prompt_pack: string;
  style: Fingerprint | null;
}

export interface StepView {
  id: string;
  depth: number;
  kind: "greeting" | "turn" | "action" | "other";
  said: string;
  spoken: Spoken[];
  text: string;
  said_pieces: (Prose | Markup | Figure)[] | null;
  pieces: (Prose | Markup | Figure)[] | null;
  speaker: string;
  portrait: string;
  inputs: string[];
  channels: ChannelView[];
  revision: Revision | null;
  finish: string;
  notices: NoticeView[];
  changes: ChangeView[];
  usage: Usage | null;
  detail: CreatorDetail | null;
}

export interface StoryCard {
  id: string;
  world: string;
  name: string;
  title: string;
  turn: number;
  excerpt: string;
  ended: boolean;
  played_at: number;
}

/** What makes more story, chapter after chapter. */
export interface StoryEngine {
  experience: string;
  situation: string;
  opposition: string;
  scarcity: string;
  failure_cost: string;
  exhaustion: string[];
  question: string;
  cast: Character[];
  rules: string[];
  abilities: Ability[];
}

export interface StoryTitle {
  title: string;
}

/** More of the draft's text, or all of it anew. */
export interface Streamed {
  type: "append" | "replace";
  number: number;
  text: string;
}

/** Strike out a fact, an event or a thread, or dismiss a flag. */
export interface Strike {
  do: "strike";
  id: string;
}

export interface StrikeEntity {
  do: "strike_entity";
  entity: string;
}

/** What a picture is of: a step's scene, by the step's id, or an item, by its journal's name. */
export interface Subject {
  of: "step" | "item";
  name: string;
}

/** What the player might say in answer to this step. */
export interface Suggested {
  step: string;
  choices: string[];
}

export interface SummaryView {
  id: string;
  text: string;
  first: Citation;
  last: Citation;
  layer: number;
  edited: boolean;
}

/** Show another variant of the latest reply, or another greeting. */
export interface SwipeCommand {
  id: string;
  type: "swipe";
  index: number;
}

/** A note for the narrator's next prompt only. */
export interface TellCommand {
  id: string;
  type: "tell";
  text: string;
}

/** What the chapter does to a thread, or to a question in the reader's mind. */
export interface ThreadStep {
  title: string;
  move: "plant" | "advance" | "pay_off";
  kind: "thread" | "question";
  payoff: string;
  timing: "immediate" | "near" | "arc" | "slow" | "endgame";
}

export interface ThreadView {
  source: Citation | null;
  correction: string | null;
  id: string;
  title: string;
  advanced: Citation | null;
  closed: boolean;
}

export interface TokenCosts {
  entries: Record<string, number>;
  always: string[];
  front: number;
}

/** All of a story's calls to one model, on every branch. */
export interface Total {
  model: string;
  calls: number;
  prompt_tokens: number;
  cached_tokens: number;
  reply_tokens: number;
  seconds: number;
  estimated: boolean;
}

/** Entries that were sent come first and rules that ran, then the near misses, then the rest. */
export interface Trace {
  step: string;
  kind: "greeting" | "turn" | "action" | "other";
  turn: number;
  said: string;
  raw: string;
  exact: boolean;
  prompt: PromptTrace | null;
  entries: EntryTrace[];
  directives: DirectiveTrace[];
  rules: RuleTrace[];
  more_entries: number;
  more_rules: number;
  refused: Refusal[];
}

export interface TracedStep {
  story: string;
  step: string;
}

export interface TrackView {
  type: "bgm" | "ambient" | "sfx";
  sound: string;
  loops: boolean;
  volume: number;
  fade_in: number;
  fade_out: number;
  max_duration: number | null;
}

/** False if the story had this version already. */
export interface TrialMoved {
  changed: boolean;
}

/** An aid has failed, and play goes on without it. `aid` is a role, "recall" or "canon". */
export interface Trouble {
  aid: string;
  failure: Failure;
}

export interface TruthView {
  source: Citation | null;
  correction: string | null;
  id: string;
  subject: string;
  relation: string;
  value: string;
  heard: boolean;
  told_by: string;
  until: Citation | null;
  replaced: string[];
  own: boolean;
  shown: boolean;
  secret: string;
}

/** It holds for a few seconds, or until `say`. */
export interface TypingCommand {
  id: string;
  type: "typing";
}

/** The last that someone hears, once they have left or been removed. */
export interface Unseated {
  type: "unseated";
}

/** Keep the steps whose depth is below `keep`, and put these after them. Play the cues once.
 * If they do not join on to those kept, they are all that is left, as in a snapshot. */
export interface Update {
  type: "update";
  number: number;
  keep: number;
  steps: StepView[];
  status: Status;
  cues: Cue[];
}

/** What a reply cost. Cached tokens are among the prompt's, where the server reports them. */
export interface Usage {
  model: string;
  prompt_tokens: number;
  cached_tokens: number | null;
  reply_tokens: number;
  first_seconds: number;
  seconds: number;
  estimated: boolean;
}

export interface UserCard {
  user: UserView;
  has_password: boolean;
}

export interface UserLink {
  user: UserView;
  url: string;
  expires_at: number;
}

export interface UserView {
  id: string;
  name: string;
  role: "owner" | "member" | "guest";
}

export interface VariableView {
  id: string;
  name: string;
  icon: string;
  color: string | null;
  show: "bar" | "counter" | "text" | "flag" | "list" | "grid" | "relationships" | "map" | "none";
  pinned: boolean;
  active: boolean;
  value: JsonValue;
  min: number | null;
  max: number | null;
  listings: Listing[];
}

/** The swipes of the latest reply or greeting. */
export interface Variants {
  step: string;
  index: number;
  count: number;
}

export interface VersionCard {
  number: number;
  at: number;
  who: "you" | "assistant" | "outside";
  note: string;
  saved: boolean;
  changed: string[];
}

export interface VersionFiles {
  files: Record<string, string>;
}

export interface WikiEntry {
  id: string;
  name: string;
  kind: string;
  about: string;
}

/** Entries by kind, then name. Its claims are those that are about no entity. */
export interface WikiIndex {
  rules: WikiLine[];
  claims: WikiLine[];
  events: WikiLine[];
  knowledge: WikiLine[];
  entries: WikiEntry[];
}

/** With a `relation` it reads subject, relation, text. Without, the text is a sentence. */
export interface WikiLine {
  subject: WikiSpan | null;
  relation: string;
  text: WikiSpan[];
  people: WikiSpan[];
  standing: "true" | "secret" | "belief";
  ended: boolean;
  source: WikiSource;
}

export interface WikiPage {
  rules: WikiLine[];
  claims: WikiLine[];
  events: WikiLine[];
  knowledge: WikiLine[];
  name: string;
  kind: string;
  aliases: string[];
  about: WikiSpan[];
  source: WikiSource;
}

export interface WikiSource {
  place: string;
  quote: string;
}

export interface WikiSpan {
  text: string;
  page: string;
}

/** Undo a correction, remove a pinned note, or have a summary written again. */
export interface Withdraw {
  do: "withdraw";
  id: string;
}

export interface WorldCard {
  id: string;
  name: string;
  description: string;
  author: string;
  tags: string[];
  accent: string | null;
  has_cover: boolean;
  player: string;
  greetings: number;
  installed_at: number | null;
  can_rename: boolean;
  play_only: boolean;
  can_publish: boolean;
  publication: PublicationView | null;
  problems: string[];
}

/** How the world's files stand to the story. It follows the first snapshot, and each change. */
export interface WorldFiles {
  type: "files";
  reloaded: boolean;
  problems: ProblemView[];
  other: string | null;
  is_news: boolean;
}

export interface WorldName {
  name: string;
}

/** A source, here and below, is the name of one of the story's files or an https address. */
export interface WorldView {
  id: string;
  version: number;
  player: string;
  character: string;
  cover: string;
  greetings: number;
  panels: PanelView[];
  ui: InterfaceView | null;
  entries: EntryView[];
  play_only: boolean;
  images: Record<string, string>;
  name: string;
  description: string;
  language: string;
  accent: string | null;
  font: "serif" | "sans" | "mono";
  tracks: Record<string, TrackView>;
}

/** Replaces or makes a whole file. With `text: null` it deletes one. */
export interface WriteEdit {
  file?: string;
  op: "write";
  text: string | null;
}
