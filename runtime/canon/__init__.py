"""What keeps a story true: the referee, summaries, recall, the ledger of facts, and continuity."""
