"""What tasks on the simulated firm are made of. docs/firm.md describes them."""
