"""A regular package, since pgx installs one called `tests`, which would otherwise hide this."""
