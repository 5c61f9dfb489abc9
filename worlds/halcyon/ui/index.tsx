// The case book. It knows no clue and no suspect: it draws the variables that the player may see,
// and offers the actions that the engine offers. Whatever is written here, the player can read.

import { useEffect, useRef, useState } from "react";
import { BookOpen, Compass, Fingerprint, Gavel, Users } from "lucide-react";
import { Accusation } from "./Accusation";
import { TurnToStory, useCase } from "./case";
import { Evidence } from "./Evidence";
import { Flight } from "./Flight";
import { Company, Decisions } from "./parts";
import { Ship } from "./Ship";
import { Suspects } from "./Suspects";
import "./look.css";

const PAGES = [
  { name: "Ship", Icon: Compass, Page: Ship },
  { name: "Suspects", Icon: Users, Page: Suspects },
  { name: "Evidence", Icon: Fingerprint, Page: Evidence },
  { name: "Accuse", Icon: Gavel, Page: Accusation },
];

export default function CaseBook() {
  const { background, isDark } = useStory();
  const { evidence, offer } = useCase();
  const [open, setOpen] = useState("Ship");
  // A narrow screen shows the story or the book, and a wide one both.
  const [reading, setReading] = useState(true);
  const storyTab = useRef<HTMLButtonElement>(null);
  const { Page } = PAGES.find(({ name }) => name === open)!;

  // An accusation can be typed too, or the time can run out.
  const inquiring = Boolean(offer("question"));
  useEffect(() => {
    if (!inquiring) setOpen("Accuse");
  }, [inquiring]);

  function turnToStory() {
    setReading(true);
    // The button that was pressed is about to be hidden. On a wide screen this tab is, so focus stays.
    storyTab.current?.focus();
  }

  return (
    <div className="case" data-night={isDark} data-reading={reading}>
      <Flight />
      <main style={{ "--sky": background ? `url("${background.url}")` : "none" }}>
        <Chat
          aboveInput={
            <>
              <Company />
              <Decisions />
            </>
          }
        />
      </main>
      <nav aria-label="Case book">
        <button
          ref={storyTab}
          className="story-tab"
          aria-current={reading}
          onClick={() => setReading(true)}
        >
          <BookOpen /> Story
        </button>
        {PAGES.map(({ name, Icon }) => (
          <button
            key={name}
            aria-current={name === open}
            onClick={() => {
              setOpen(name);
              setReading(false);
            }}
          >
            <Icon /> {name}
            {name === "Evidence" && <span className="count">{evidence.length}</span>}
          </button>
        ))}
      </nav>
      <section key={open} className="page" aria-label={open} tabIndex={0}>
        <TurnToStory value={turnToStory}>
          <Page />
        </TurnToStory>
      </section>
    </div>
  );
}
