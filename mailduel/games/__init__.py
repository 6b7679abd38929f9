"""Pure rules, one package per game."""
