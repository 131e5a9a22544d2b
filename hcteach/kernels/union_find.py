"""The disjoint sets of `links`, compiled."""

from hcteach.kernels import links
from hcteach.kernels.compiling import helper, kernel

find = helper(links.find)
name_nodes = kernel(links.name_nodes)
