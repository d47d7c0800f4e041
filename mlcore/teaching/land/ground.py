"""Places on the Earth: ways to measure between them, and a grid of map cells. Angles are in degrees."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats, Ints, Mask

EARTH_KM = 6371.0
MEASURES = ("ground", "blocks", "degrees")


def on_globe(latitude: Floats, longitude: Floats) -> Floats:
    """Points in space, in km. Straight lines between them rank neighbours exactly as distance over the ground does."""
    north, east = np.radians(latitude), np.radians(longitude)
    return EARTH_KM * np.column_stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)])


@dataclass(frozen=True)
class Grid:
    """Square cells of `step` degrees, numbered from the south-west corner, row by row."""

    south: float
    west: float
    rows: int
    columns: int
    step: float

    @property
    def north(self) -> float:
        return self.south + self.rows * self.step

    @property
    def east(self) -> float:
        return self.west + self.columns * self.step

    def cell(self, latitude: Floats | float, longitude: Floats | float) -> Ints:
        """The cell that holds each place, or the nearest one for a place off the map."""
        row = np.clip((latitude - self.south) // self.step, 0, self.rows - 1)
        column = np.clip((longitude - self.west) // self.step, 0, self.columns - 1)
        return np.asarray(row * self.columns + column, dtype=int)

    def centre(self, cells: Ints) -> tuple[Floats, Floats]:
        """Latitudes and longitudes."""
        row, column = np.divmod(cells, self.columns)
        return self.south + (row + 0.5) * self.step, self.west + (column + 0.5) * self.step

    def tiles(self, cells: Ints, side: int) -> Ints:
        """A number that the cells in each square of `side` by `side` share."""
        row, column = np.divmod(cells, self.columns)
        return np.asarray(row // side * self.columns + column // side)

    def points(self, cells: Ints, measure: str) -> Floats:
        """Coordinates in which to measure: "ground" on the globe, "blocks" in km on a flat map, or "degrees"."""
        latitude, longitude = self.centre(cells)
        # On a grid many distances are equal. A fixed nudge of under a metre ranks them alike in every search.
        latitude, longitude = latitude + 1e-6 * np.sin(cells**2), longitude + 1e-6 * np.cos(cells**2)
        if measure == "ground":
            return on_globe(latitude, longitude)
        if measure == "blocks":
            narrowing = np.cos(np.radians((self.south + self.north) / 2))
            return EARTH_KM * np.radians(np.column_stack([longitude * narrowing, latitude]))
        return np.column_stack([longitude, latitude])

    def strips(self, cells: Ints, chosen: Mask) -> tuple[Floats, Floats, Floats, Floats]:
        """West, south, east and north edges of each unbroken run of chosen cells along a row. `cells` must ascend."""
        cells = cells[chosen]
        starts = (np.diff(cells, prepend=-2) != 1) | (cells % self.columns == 0)
        (latitude, first), (_, last) = self.centre(cells[starts]), self.centre(cells[np.roll(starts, -1)])
        half = self.step / 2
        return first - half, latitude - half, last + half, latitude + half
