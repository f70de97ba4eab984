"""Reading points from files, and writing output files. docs/files.md lists the formats."""

from stable_coresets.io.dataset import Dataset
from stable_coresets.io.large.columnwise import DatasetOnDisk, read_by_column
from stable_coresets.io.options import MetricOptions, ReadOptions
from stable_coresets.io.points.groups import GroupedDataset, read_grouped
from stable_coresets.io.reading import read_coreset, read_points
from stable_coresets.io.writing import check_output, write_atomically

__all__ = [
    "Dataset",
    "DatasetOnDisk",
    "GroupedDataset",
    "MetricOptions",
    "ReadOptions",
    "check_output",
    "read_by_column",
    "read_coreset",
    "read_grouped",
    "read_points",
    "write_atomically",
]
