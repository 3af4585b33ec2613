"""The product that this package's modules add their tools to."""

from cowork_servers._kit import Product

excel = Product("excel")
