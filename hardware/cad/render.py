"""Shaded, outlined views of meshes. It needs no graphics card or display, so it runs anywhere."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from numpy.typing import ArrayLike, NDArray
from trimesh import Trimesh

Array = NDArray[np.float64]
Scene = Sequence[tuple[Trimesh, str]]  # each mesh with its colour

_LIGHT = np.array([-0.35, 0.55, 0.76])  # over the viewer's left shoulder
_STEP_PIXELS = 3
_CREASE = np.cos(np.radians(25))


class View:
    """Draws a scene in parallel projection on a plot whose units are millimetres."""

    def __init__(
        self, plot: Axes, scene: Scene, bearing_deg: float, rise_deg: float, pixels_per_mm: float
    ) -> None:
        bearing, rise = np.radians([bearing_deg, rise_deg])
        out = [np.cos(bearing) * np.cos(rise), np.sin(bearing) * np.cos(rise), np.sin(rise)]
        right = [-np.sin(bearing), np.cos(bearing), 0]
        self._camera = np.array([right, np.cross(out, right), out]).T
        self._plot = plot

        corners = np.concatenate([mesh.triangles for mesh, _ in scene]) @ self._camera
        normals = np.concatenate([mesh.face_normals for mesh, _ in scene]) @ self._camera
        owners = np.repeat(np.arange(len(scene)), [len(mesh.faces) for mesh, _ in scene])
        low, high = corners.min(axis=(0, 1)) - 1, corners.max(axis=(0, 1)) + 1
        width, height, _ = np.ceil((high - low) * pixels_per_mm).astype(int)
        face, depth = _rasterise((corners - low) * pixels_per_mm, normals, width, height)

        colours = np.array([to_rgb(colour) for _, colour in scene])
        shades = colours[owners] * (0.55 + 0.5 * (normals @ _LIGHT).clip(0))[:, None]
        # The background is face -1, so it goes last.
        image, owners = np.vstack([shades.clip(0, 1), (1, 1, 1)])[face], np.append(owners, -1)
        for axis in (0, 1):
            outline = np.roll(depth, 1, axis) + np.roll(depth, -1, axis) - 2 * depth > _STEP_PIXELS
            beside = np.roll(face, 1, axis)
            border = face != beside
            one, other = face[border], beside[border]
            creased = (normals[one] * normals[other]).sum(axis=1) < _CREASE
            outline[border] |= creased | (owners[one] != owners[other])
            image[outline | np.roll(outline, 1, 1 - axis)] = 0.12
        plot.imshow(image, origin="lower", extent=(low[0], high[0], low[1], high[1]))
        plot.set_axis_off()

    def label(self, text: str, point: ArrayLike, right_mm: float, up_mm: float) -> None:
        x, y, _ = np.asarray(point)[:3] @ self._camera
        self._plot.plot(x, y, "o", color="black", markersize=3.5, markeredgecolor="white")
        self._plot.annotate(
            text,
            (x, y),
            (x + right_mm, y + up_mm),
            ha="left" if right_mm > 0 else "right" if right_mm < 0 else "center",
            va="center",
            arrowprops={"arrowstyle": "-", "linewidth": 0.7, "shrinkB": 0},
        )


def _rasterise(
    corners: Array, normals: Array, width: int, height: int
) -> tuple[NDArray[np.int64], Array]:
    """The nearest face at each pixel, or -1, and how near it is."""
    faces, depths = np.full((height, width), -1), np.zeros((height, width))
    lows = np.ceil(corners[..., :2].min(axis=1)).astype(int)
    highs = corners[..., :2].max(axis=1).astype(int) + 1
    drawn = np.flatnonzero((normals[:, 2] > 1e-4) & (lows < highs).all(axis=1))
    slopes = -normals[drawn, :2] / normals[drawn, 2:]
    columns, rows = np.arange(width, dtype=float), np.arange(height, dtype=float)[:, None]
    # Python's own numbers are far quicker than numpy's, one at a time.
    listed = (each.tolist() for each in (drawn, corners[drawn], lows[drawn], highs[drawn], slopes))
    for face, (a, b, c), (left, bottom), (right, top), slope in zip(*listed, strict=True):
        x, y, nearest = columns[left:right], rows[bottom:top], depths[bottom:top, left:right]
        depth = a[2] + slope[0] * (x - a[0]) + slope[1] * (y - a[1])
        if not (seen := depth > nearest).any():
            continue
        for p, q in ((a, b), (b, c), (c, a)):
            seen &= (q[0] - p[0]) * (y - p[1]) + 1e-6 >= (q[1] - p[1]) * (x - p[0])
        np.copyto(faces[bottom:top, left:right], face, where=seen)
        np.copyto(nearest, depth, where=seen)
    return faces, depths
