"""The pictures and sounds of the window, made from plain values. This package knows no game.

The surfaces that it returns are cached and shared, so copy one before changing it.
"""
