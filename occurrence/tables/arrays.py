"""NumPy's and FITS files, which hold a table's columns, or a matrix and its two axes."""

import io
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import InputError
from .archives import columns_of
from .guards import blaming_the_file
from .limits import check_size
from .table import Column, Table, name_key, unit_in_name, unnamed

_EDGES = re.compile(r"[_ ]?(bin_?)?(edges?|bins?)$", re.IGNORECASE)
_MOST_FITS_PARTS = 50


def read_numpy(data: bytes) -> Table:
    """Read the npz or npy file in `data`. Pickled objects, which could run code, are refused."""
    with blaming_the_file("a NumPy file"):
        try:
            loaded = np.load(io.BytesIO(data), allow_pickle=False)
            arrays = {"array": loaded} if isinstance(loaded, np.ndarray) else dict(loaded)
        except ValueError as error:
            if "allow_pickle" not in str(error):
                raise
            raise InputError(
                "This NumPy file holds Python objects, which are not safe to load; save plain "
                "arrays of numbers or text."
            ) from None
        return table_of_arrays(arrays, {})


def read_fits(data: bytes, part: str) -> Table:
    """Read the table, or the image and its axes, in `data`. `part` is as for `reading`."""
    with blaming_the_file("a FITS file"):
        from astropy.io import fits
        from astropy.table import Table as AstropyTable

        with fits.open(io.BytesIO(data), disable_image_compression=True) as opened:
            parts = [each for each in opened[:_MOST_FITS_PARTS] if each.size]
            parts = [x for x in parts if not x.is_image and name_key(x.name) == part] or parts
            tables = [each for each in parts if not each.is_image]
            if len(tables) > 1:
                remedy = f"name the one to read “{part}”" if part else "save one by itself"
                raise InputError(f"The file holds {len(tables)} FITS tables; {remedy}.")
            if not tables:
                return table_of_arrays(*_images(parts))
            check_size(tables[0].header["NAXIS2"], len(tables[0].columns))
            table = AstropyTable.read(tables[0], unit_parse_strict="silent")
            units = {each.name: each.unit or "" for each in tables[0].columns}
            if len(table) == 1 and any(each.ndim > 1 for each in table.itercols()):
                return table_of_arrays({name: table[name][0] for name in units}, units)  # as in IDL
            return Table.of([replace(x, unit=units[x.name] or x.unit) for x in columns_of(table)])


def _images(parts: list[Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """The arrays and their units. An image's axes are other images, or stand in its header."""
    arrays = {each.name: each.data for each in parts}
    units = {each.name: str(each.header.get("BUNIT", "")) for each in parts}
    if len(parts) == 1 and parts[0].data.ndim == 2 and "CDELT1" in (header := parts[0].header):
        axes = []
        for n in (1, 2):
            name, start = header.get(f"CTYPE{n}", f"axis {n}"), header.get(f"CRVAL{n}", 0)
            pixels = np.arange(header[f"NAXIS{n}"]) + 1 - header.get(f"CRPIX{n}", 0)
            offsets = header[f"CDELT{n}"] * pixels
            axes.append(start * np.exp(offsets / start) if name[4:] == "-LOG" else start + offsets)
            name = name[:4].rstrip("-") if name[4:] == "-LOG" else name
            arrays[name], units[name] = None, header.get(f"CUNIT{n}", "")
        arrays |= zip(list(arrays)[1:], np.meshgrid(*axes), strict=True)
    return arrays, units


def table_of_arrays(given: Mapping[str, Any], units: Mapping[str, str]) -> Table:
    """The table in the arrays `given`, some of which have `units`. A matrix gets a row a cell."""
    arrays = {name: np.asarray(each) for name, each in given.items() if np.ndim(each)}
    lines = {name: each for name, each in arrays.items() if each.ndim == 1}
    planes = {name: each for name, each in arrays.items() if each.ndim == 2}
    for each in arrays.values():
        check_size(each.size if len(arrays) > 1 else len(each))

    def column(name: str, values: Any, heading: str = "") -> Column:
        return Column.of(heading or name, values.ravel(), units.get(name) or unit_in_name(name))

    if len(arrays) == 1 and (only := next(iter(arrays.values()))).ndim < 3:
        if only.dtype.names:
            return Table.of([column(name, only[name]) for name in only.dtype.names])
        if planes:
            check_size(*only.shape)
            return Table.of(list(map(column, unnamed(only.shape[1]), only.T)))
    if lines and not planes:
        return Table.of([column(*each) for each in lines.items()])
    if len(shapes := {each.shape for each in planes.values()}) == 1:
        if len(planes) > 2 and len(lines) != 2:  # the axes were made by `meshgrid`
            return Table.of([column(*each) for each in planes.items()])
        (shape,) = shapes
        if len(lines) == 2 and (orders := list(_orders(lines, shape))):
            (first, second), columns = orders[0], []
            for index, name in zip(np.indices(shape), orders[0], strict=True):
                if len(lines[name]) == index.max() + 1:
                    columns.append(column(name, lines[name][index]))
                else:
                    stem = _EDGES.sub("", name)
                    columns.append(column(name, lines[name][index], f"{stem}_min"))
                    columns.append(column(name, lines[name][index + 1], f"{stem}_max"))
            for name, plane in planes.items():
                if len(orders) == 1:
                    columns.append(column(name, plane))
                else:  # a square does not show which way round it is, so both are offered
                    columns.append(column(name, plane, f"{name} (a row for each {first})"))
                    columns.append(column(name, plane.T, f"{name} (a row for each {second})"))
            return Table.of(columns)
    sizes = (f"{name} ({'×'.join(map(str, each.shape))})" for name, each in arrays.items())
    raise InputError(
        f"Its arrays, {', '.join(sizes)[:300] or 'of which there are none'}, are neither equally "
        "long columns nor a matrix with its two axes."
    )


def _orders(axes: Mapping[str, Any], shape: tuple[int, ...]) -> Iterator[tuple[str, ...]]:
    """Each order of the two `axes` in which both are the points, or both the edges, of `shape`."""
    check_size(math.prod(shape))
    for order in (tuple(axes), tuple(axes)[::-1]):
        if {len(axes[name]) - count for name, count in zip(order, shape, strict=True)} in (
            {0},
            {1},
        ):
            yield order
