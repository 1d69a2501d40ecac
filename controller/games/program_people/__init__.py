"""Program People, after Brian Mayer's game. The wording and the floors are our own."""
