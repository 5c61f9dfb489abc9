"""Making worlds: editing by hand or by asking, and building from a premise or from notes."""
