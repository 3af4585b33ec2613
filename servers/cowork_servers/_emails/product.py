"""The product that the modules of this package add their tools to."""

from cowork_servers._kit import Product

emails = Product("emails", database=True)

LARGEST_PAGE = 50
