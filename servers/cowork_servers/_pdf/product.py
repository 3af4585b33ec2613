"""The product that this package's modules declare their tools on."""

from cowork_servers._kit import Product

pdf_tools = Product("pdf-tools")
