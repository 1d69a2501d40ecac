"""Running a game: the journal, the table and the loop between them."""
