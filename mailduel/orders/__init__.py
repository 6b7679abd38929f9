"""From the text a person wrote to a pairing, a verb and a list. Knows no game."""
