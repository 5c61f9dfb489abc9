"""Editing a world: typed edits, drafts, versions and media."""
