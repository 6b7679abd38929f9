"""One SQLite file per league: the mail journal, the facts and the outbox."""
