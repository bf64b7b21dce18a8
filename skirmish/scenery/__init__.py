"""How terrain looks: the painted ground, and the props that stand on it, such as trees and walls.

docs/scenery.md describes the data. This package knows no game and no window. Its lengths are in
inches of scenery, which are the table's inches except on a grid.
"""
