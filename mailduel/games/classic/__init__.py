"""The classic edition of Duel of Swords: the same moves and table, scored in whole hits."""
