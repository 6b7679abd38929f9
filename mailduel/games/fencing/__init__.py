"""Fencing: pools of maneuvers, bought with segment points and played over six segments a turn."""
