"""Long fiction that keeps its facts."""
