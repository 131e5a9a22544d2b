"""What one submission may use."""

from dataclasses import dataclass

MEGABYTE = 2**20


@dataclass(frozen=True)
class Limits:
    """The memory is that of each process, beyond the libraries. Threads count as processes."""

    cell_seconds: float = 20
    total_seconds: float = 180
    megabytes: int = 2048
    disk_megabytes: int = 128
    processes: int = 16
