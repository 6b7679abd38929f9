"""Mail in and mail out. Knows no game."""
