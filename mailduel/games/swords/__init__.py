"""Duel of Swords, by the rules of 1994."""
