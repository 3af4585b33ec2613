"""The product that this package's modules declare their tools on."""

from cowork_servers._kit import Product

google_sheet = Product("google_sheet", database=True)
