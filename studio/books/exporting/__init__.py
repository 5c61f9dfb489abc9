"""A book as a file to take away. The same book always gives the same bytes."""

from typing import Literal

from ....runtime.asking import refused
from ....runtime.exports import Export
from ....spec.saving import slug
from ..books import Books
from .edition import edition_of, zipped
from .epub import epub
from .markdown import projections, whole_book

__all__ = ["Format", "export", "projections"]

Format = Literal["markdown", "epub", "folder"]


def export(books: Books, id: str, format: Format) -> Export:
    """`folder` is a zip of the projections."""
    name = slug(books.head(id).steering.title, "book")
    if format == "folder":
        return Export(f"{name}.zip", "application/zip", zipped(projections(books, id)))
    if not (edition := edition_of(books, id)).chapters:
        raise refused("Exporting", "no chapter has been published yet")
    if format == "epub":
        return Export(f"{name}.epub", "application/epub+zip", epub(edition))
    return Export(f"{name}.md", "text/markdown", whole_book(edition).encode())
