"""The product that every module adds its tools to, and who uses it."""

from cowork_servers._kit import Product

canvas = Product("canvas", database=True)

ME = 1
"""The user whom the tools act as: an administrator, who may also teach and study."""
PAGE_SIZE = 100
