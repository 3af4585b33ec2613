"""The tools, one module per subject. Importing a module declares its tools.

A deck is edited in memory, so each tool checks all that it can refuse before it changes anything.
"""

from cowork_servers._kit import Product

pptx = Product("pptx")
