"""The tiles of a table that have been painted at one scale."""

from dataclasses import dataclass, field

from pygame import Rect, Surface, transform

from skirmish.geometry.map import Map
from skirmish.ui.art.table.tile import SIZE, Corner, Tile, corners_in
from skirmish.ui.art.view import View

_MAX_SMOOTHED = 1_500_000  # pixels; smoothing more would take too much of a frame


@dataclass(slots=True, eq=False)
class Sheet:
    view: View  # its offset is zero, so that tiles keep their corners through a pan
    tiles: dict[Corner, Tile] = field(default_factory=dict)
    maps: dict[Corner, Map] = field(default_factory=dict)  # what each tile was painted from

    def part_in(self, view: View, viewport: Rect) -> Rect:
        """The pixels of this sheet that another view shows."""
        return self.view.pixels(view.inches(viewport))

    def fills(self, view: View, viewport: Rect) -> bool:
        part = self.part_in(view, viewport)
        too_large = part.width * part.height > len(self.tiles) * SIZE * SIZE
        return not too_large and all(corner in self.tiles for corner in corners_in(part))

    def drop_outside(self, part: Rect) -> None:
        for corner in self.tiles.keys() - set(corners_in(part)):
            del self.tiles[corner], self.maps[corner]

    def drop_under(self, other: "Sheet", part: Rect) -> None:
        """Drop the tiles that another sheet hides, as far as a part of that one is in view."""
        for corner in list(self.tiles):
            covered = other.part_in(self.view, Rect(corner, (SIZE, SIZE))).clip(part)
            if not covered or all(each in other.tiles for each in corners_in(covered)):
                del self.tiles[corner], self.maps[corner]

    def draw(self, target: Surface, view: View) -> None:
        """Draw the tiles within the target's clip, stretched if the view has another scale."""
        zoom, (x, y) = view.scale / self.view.scale, view.offset
        if zoom == 1:
            target.fblits([(it.surface, (x + a, y + b)) for (a, b), it in self.tiles.items()])
            return
        for (left, top), tile in self.tiles.items():
            width, height = tile.surface.size
            place = Rect(round(x + left * zoom), round(y + top * zoom), 0, 0)
            place.width = round(x + (left + width) * zoom) - place.left
            place.height = round(y + (top + height) * zoom) - place.top
            _stretch(target, tile.surface, place)


def _stretch(target: Surface, picture: Surface, place: Rect) -> None:
    """Draw a picture over a rectangle. Only the part within the clip is scaled."""
    clip = target.get_clip()
    if shown := place.clip(clip):
        zoom = place.width / picture.width
        part = Rect([each / zoom for each in shown.move(-place.left, -place.top)])
        part = part.inflate(4, 4).clip(picture.get_rect())
        if part != picture.get_rect():
            place = Rect([round(each * zoom) for each in part]).move(place.topleft).inflate(1, 1)
        scale = transform.smoothscale if clip.w * clip.h < _MAX_SMOOTHED else transform.scale
        source = picture.subsurface(part)
        if clip.contains(place) and source.get_masks() == target.get_masks():
            scale(source, place.size, target.subsurface(place))  # saves a copy
        else:
            target.blit(scale(source, place.size), place)
