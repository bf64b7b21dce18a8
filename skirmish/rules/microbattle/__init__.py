"""MicroBattle, 2021: massed battles of any era on a small grid (M1 to M20)."""

from skirmish.rules.microbattle.game import MicroBattle

GAME = MicroBattle()
