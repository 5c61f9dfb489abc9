"""The studio's side of the server."""
