"""The lab: how fair a game is under some options, measured by self-play. It knows no game."""
