"""Everything the window shows and plays, made from plain values. It knows no game.

Surfaces that come from this package are cached and shared: copy one before changing it.
"""
