"""Python runs this in each process that a test starts, when all stores are to be on PostgreSQL."""

from support.redirect import redirect_stores

redirect_stores()
