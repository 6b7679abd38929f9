"""Ragnarok: turns of attack and defence, decided by a d20."""
