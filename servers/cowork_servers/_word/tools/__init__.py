"""The tools, one module per subject. Importing a module declares its tools."""

from cowork_servers._kit import Product

word = Product("word")
