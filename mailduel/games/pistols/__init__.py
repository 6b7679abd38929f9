"""Duel of Pistols and its five variants."""
